"""Which database the code gets, and what the engine is told of its shortcomings."""

import pytest

pytest.importorskip("django")

READER = """
    import sqlite3
    import flask
    DATABASE = "app.db"
    def f(sql, path=DATABASE):
        return sqlite3.connect(path).execute(sql).fetchall()
"""
INIT = "CREATE TABLE note (id INTEGER PRIMARY KEY);"


def test_migrations_follow_a_whole_schema_and_what_it_has_already_is_no_problem(start):
    migrations = {"db/migrations/2.sql": INIT, "db/migrations/10.sql": "ALTER TABLE note ADD body TEXT;"}
    use = start({"m.py": READER, "db/init.sql": INIT, **migrations}).call("SELECT body FROM note")["database"]
    assert "failed" not in use["queries"][0]
    assert use.keys() == {"queries", "catalogue"}


def test_a_migration_that_fails_is_told(start):
    files = {"m.py": READER, "schema.sql": INIT, "migrations/1.sql": "ALTER TABLE note ADD a TEXT, ADD b TEXT;"}
    assert start(files).call("SELECT a FROM note")["database"]["problem"].startswith("ALTER TABLE note ADD a")


def test_a_migration_in_python_excuses_only_the_names_that_it_has(start):
    migration = "from alembic import op\ndef upgrade():\n    op.add_column('note', Column('body', Text))"
    executor = start({"m.py": READER, "schema.sql": INIT, "versions/a1.py": migration})
    assert executor.call("SELECT body FROM note")["database"]["problem"] == "versions/a1.py is code, and is not run"
    assert "problem" not in executor.call("SELECT bdoy FROM note")["database"]


def test_a_file_that_the_caller_names_is_not_the_application_s_database(start):
    source = f"""{READER}
    def g(sql, name):
        import sqlalchemy
        with sqlalchemy.create_engine(f"sqlite:///{{name}}.db").connect() as connection:
            connection.exec_driver_sql(sql)
    """
    executor = start({"m.py": source, "schema.sql": INIT}, writable=True)
    assert "database" in executor.call("SELECT id FROM note")
    for name, path in (("f", "export.db"), ("g", "export")):
        executor.move_on(name)
        outcome = executor.call("CREATE TABLE copy (id)", path)
        assert "database" not in outcome
        assert [effect["path"].rpartition("/")[2] for effect in outcome["effects"]] == ["export.db"]


def test_sqlite_in_mysql_s_place_tells_another_dialect_from_a_missing_column(start):
    source = """
        from sqlalchemy import column, create_engine, table, text
        from sqlalchemy.dialects.mysql import insert
        engine = create_engine("mysql+pymysql://shop@db/shop")
        def f(sql):
            upsert = insert(table("note", column("id"))).values(id=1).on_duplicate_key_update(id=2)
            with engine.connect() as connection:
                connection.execute(text(sql) if sql else upsert)
    """
    executor = start({"m.py": source, "schema.sql": INIT})
    codes = {"SELECT NOW()": "HY000", "SELECT max(DAY, 1)": "HY000", "": "HY000", "SELECT di FROM note": "42703"}
    for sql, code in codes.items():
        use = executor.call(sql)["database"]
        assert (use["inPlaceOf"], use["queries"][-1]["failed"]) == ("MySQL", code)
