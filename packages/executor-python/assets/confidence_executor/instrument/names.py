"""What instrumented code calls. These are builtins, so no module gains a name, and dunders, so none is mangled."""

COUNTS = "__confidence_counts__"
HIT = "__confidence_hit__"
STEP = "__confidence_step__"
DISCARD = "__confidence_discard__"
CALLEE = "__confidence_callee__"
TABLE = "__confidence_table__"
SUBJECT = "__confidence_subject__"
LINK = "__confidence_link__"
SLIP = "__confidence_slip__"

# By the name of the operator's class in `ast`.
COMPARE = {name: f"__confidence_{name}__" for name in ("Eq", "NotEq", "Lt", "LtE", "Gt", "GtE", "In", "NotIn")}
