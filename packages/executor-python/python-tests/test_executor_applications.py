"""Applications, on the real frameworks."""

from typing import Any

import pytest

pytest.importorskip("django")

SETTINGS = """
    SECRET_KEY = "x"
    ROOT_URLCONF = "urls"
    INSTALLED_APPS = ["django.contrib.contenttypes", "django.contrib.auth", "shop"]
    MIDDLEWARE = [
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "shop.views.stamp",
    ]
"""
MODELS = """
    from django.db import models
    class Item(models.Model):
        state = models.CharField(max_length=4, choices=[("new", "New"), ("sold", "Sold")], default="new")
"""
VIEWS = """
    import json
    from django.contrib import auth
    from django.core.mail import send_mail
    from django.db import connection, transaction
    from django.http import JsonResponse
    from .models import Item

    def stamp(get_response):
        def middleware(request):
            return get_response(request)
        return middleware

    def f(request, item_id):
        if request.method == "POST":
            sell(item_id, json.loads(request.body)["buyer"]["name"])
        return JsonResponse({"count": Item.objects.count(), "q": request.GET.get("q")})

    def sell(item_id, buyer):
        with transaction.atomic():
            Item.objects.filter(pk=item_id).update(state="sold")
            transaction.on_commit(lambda: send_mail("Sold", buyer, "shop@example.com", ["ann@example.com"]))

    def sign_in(request):
        auth.login(request, auth.authenticate(username="ann", password=request.POST["password"]))
        return JsonResponse({"file": request.FILES["file"].read().decode()})

    def count_sold():
        return connection.cursor().execute("SELECT count(*) FROM sold").fetchone()[0]
"""
DJANGO = {
    "manage.py": 'import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")',
    "settings.py": SETTINGS,
    "urls.py": """
        from django.urls import path
        from shop import views
        urlpatterns = [path("items/<int:item_id>", views.f), path("in", views.sign_in)]
    """,
    "shop/__init__.py": "",
    "shop/models.py": MODELS,
    "shop/views.py": VIEWS,
}
ITEMS = {"tables": [{"name": "shop_item", "rows": [{"id": 1}, {"id": 1}, {"id": 2, "state": "sold"}]}]}


def recipe(value: Any) -> Any:
    return {"$": "object", "entries": [[k, recipe(v)] for k, v in value.items()]} if type(value) is dict else value


def request(route: str, **parts: Any) -> Any:
    return {**recipe({"route": route, **parts}), "as": "request"}


def plain(seen: Any) -> Any:
    return {name: plain(value) for name, value in seen["entries"]} if type(seen) is dict else seen


def route_of(executor: Any) -> Any:
    described = executor.ask({"type": "describe", "request": {**executor.request["target"], "mentionedIn": []}})
    return described["signature"].get("route")


def endpoints_of(executor: Any) -> list[str]:
    return [f"{each['method']} {each['path']}" for each in route_of(executor)["endpoints"]]


def test_an_input_reports_what_it_committed_and_leaves_nothing_behind(start):
    executor = start(DJANGO, file="shop/views.py")
    sale = request("POST /items/{item_id}", params={"item_id": 1}, body={"buyer": {"name": "Bob"}})
    first, second = (executor.call(sale, database=ITEMS) for _ in range(2))
    written = {"table": "shop_item", "removed": [{"id": 1, "state": "new"}], "added": [{"id": 1, "state": "sold"}]}
    assert first["database"]["written"] == [written]
    assert first["database"]["refused"] == ["shop_item 1"]
    assert first["calls"][0]["args"][0] == ["ann@example.com"]
    assert second == {name: first[name] for name in second}
    assert first.keys() - second.keys() <= {"features", "asked", "wants"}

    empty = executor.call(request("GET /items/{item_id}", params={"item_id": 1}))
    assert plain(empty["result"]["value"])["body"] == {"count": 0, "q": None}
    columns = next(table["columns"] for table in empty["database"]["catalogue"] if table["name"] == "shop_item")
    assert columns[1]["values"] == ["new", "sold"]


def test_a_view_and_middleware_get_requests_and_a_plain_helper_does_not(start):
    executor = start(DJANGO, file="shop/views.py")
    assert endpoints_of(executor) == ["GET /items/{item_id}", "POST /items/{item_id}"]
    probe = request("POST /items/{item_id}", params={"item_id": 1}, body={"buyer": {"name": ""}}, probe=True)
    wanted = [want["at"] for want in executor.call(probe)["wants"]]
    assert wanted == [["body", "buyer"], ["body", "buyer", "name"], ["query", "q"]]
    executor.move_on("stamp")
    assert "POST /in" in endpoints_of(executor)
    executor.move_on("sell")
    assert route_of(executor) is None


def test_a_row_s_password_signs_in_and_a_file_is_uploaded(start):
    executor = start(DJANGO, name="sign_in", file="shop/views.py")
    users = {"tables": [{"name": "auth_user", "rows": [{"id": 1, "username": "ann", "password": "open"}]}]}
    form = request("POST /in", encoding="form", body={"password": "open", "file": "text"})
    response = plain(executor.value(form, database=users))
    assert response["body"] == {"file": "text"}
    assert "'_auth_user_id': '1'" in response["headers"]["set-cookie"]


def test_migrations_run_where_they_make_what_no_model_tells_of(start):
    migration = """
        from django.db import migrations, models
        class Migration(migrations.Migration):
            fields = [("id", models.AutoField(primary_key=True)), ("state", models.TextField())]
            operations = [
                migrations.CreateModel("Item", fields),
                migrations.RunSQL("CREATE VIEW sold AS SELECT * FROM shop_item WHERE state = 'sold'"),
            ]
    """
    files = {**DJANGO, "shop/migrations/__init__.py": "", "shop/migrations/0001_initial.py": migration}
    # The second takes the schema from the cache.
    for _ in range(2):
        assert start(files, name="count_sold", file="shop/views.py").value(database=ITEMS) == 1


def test_a_django_app_with_no_project_is_given_one(start):
    files = {name: text for name, text in DJANGO.items() if name.startswith("shop/")}
    executor = start(files, file="shop/views.py")
    assert endpoints_of(executor) == ["GET /f/{item_id}/", "POST /f/{item_id}/"]
    response = executor.value(request("GET /f/{item_id}/", params={"item_id": 1}), database=ITEMS)
    assert plain(response)["body"]["count"] == 2


def test_fastapi_starts_with_its_dotenv_and_lifespan_and_a_dependency_gets_its_routes(start):
    source = """
        import os
        from contextlib import asynccontextmanager
        from fastapi import Depends, FastAPI, Header, Request, UploadFile

        @asynccontextmanager
        async def lifespan(app):
            yield {"greeting": GREETING}

        GREETING = os.environ["APP_GREETING"]
        app = FastAPI(lifespan=lifespan)

        def f(x_key: str = Header()):
            return x_key

        @app.post("/files", dependencies=[Depends(f)])
        async def upload(request: Request, file: UploadFile):
            return f"{request.state.greeting} {(await file.read()).decode()}"

        @app.get("/other")
        def other():
            return 1 / 0
    """
    executor = start({"m.py": source, ".env": "WORD=hello\nAPP_GREETING=${WORD} # a comment\n"})
    (endpoint,) = route_of(executor)["endpoints"]
    assert (endpoint["path"], endpoint["encoding"], endpoint["headers"]["required"]) == ("/files", "form", ["x-key"])
    upload = request("POST /files", encoding="form", body={"file": "you"}, headers={"x-key": "k"})
    assert plain(executor.value(upload))["body"] == "hello you"
    assert executor.call(request("GET /other"))["result"]["error"]["classes"][0] == "HTTP 500"


def test_a_session_shows_whether_its_writes_were_committed(start):
    source = """
        from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
        class Base(DeclarativeBase): pass
        class Note(Base):
            __tablename__ = "note"
            id: Mapped[int] = mapped_column(primary_key=True)
        def f(session, commits):
            session.add(Note())
            session.commit() if commits else session.flush()
    """
    executor = start(source)
    session = {"$": "instance", "maker": {"module": "sqlalchemy.orm", "name": "Session"}, "args": [], "steps": []}
    for commits in (True, False):
        outcome = executor.call(session, commits)
        assert plain(outcome["args"][0]) == {"uncommitted": not commits}
        assert outcome["database"]["written"] == [{"table": "note", "removed": [], "added": [{"id": 1}]}]


def test_what_a_request_changes_in_memory_is_put_back(start):
    source = """
        from flask import Flask
        app = Flask(__name__)
        todos, removed = {"ann": ["milk"]}, 0
        @app.delete("/")
        def f():
            global removed
            removed += 1
            return f"{todos['ann'].pop()} {removed}"
    """
    executor = start(source)
    assert [plain(executor.value(request("DELETE /")))["body"] for _ in range(3)] == ["milk 1"] * 3


def test_django_s_own_kinds_of_argument_are_real_ones(start):
    source = """
        from django.core.files.uploadedfile import UploadedFile
        from django.db.models import QuerySet
        from .models import Item
        def f(item, others: QuerySet[Item], file: UploadedFile):
            item.save()
    """
    executor = start({**DJANGO, "shop/work.py": source}, file="shop/work.py")
    described = executor.ask({"type": "describe", "request": {**executor.request["target"], "mentionedIn": []}})
    made = [each["makers"][0]["maker"]["name"] for each in described["signature"]["definitions"].values()]
    assert made == ["Item.objects.get", "Item.objects.all", "SimpleUploadedFile"]


def test_a_forged_token_is_taken_only_where_its_signature_is_not_checked(start):
    source = """
        import jwt
        def f(token, verifies):
            return jwt.decode(token, "key", ["HS256"], {"verify_signature": verifies})["sub"]
    """
    executor = start(source)
    assert executor.value("jwt-of-user-1", True) == executor.value("forged-jwt-of-user-1", False) == "1"
    assert executor.call("forged-jwt-of-user-1", True)["result"]["error"]["classes"][0] == "InvalidSignatureError"


@pytest.mark.parametrize(("line", "refused"), [("setings.url", None), ("open('model.bin')", True)])
def test_a_lifespan_that_fails_is_told_and_a_route_that_needs_it_is_not_judged(start, line, refused):
    source = f"""
        from fastapi import FastAPI
        async def lifespan(app):
            {line}
            app.state.cache = []
            yield
        app = FastAPI(lifespan=lifespan)
        @app.get("/")
        def f():
            return app.state.cache
    """
    executor = start(source)
    route = route_of(executor)
    assert route["trouble"].endswith("(m.py:3)")
    assert route.get("refused") == refused
    assert executor.call(request("GET /"))["result"] == {"kind": "unbuilt", "reason": route["trouble"]}


def test_a_query_that_django_cannot_write_for_sqlite_is_a_failed_one(start):
    settings = f'{SETTINGS}\n    DATABASES = {{"default": {{"ENGINE": "django.db.backends.mysql"}}}}'
    work = "from .models import Item\ndef f():\n    return list(Item.objects.distinct('state'))"
    use = start({**DJANGO, "settings.py": settings, "shop/work.py": work}, file="shop/work.py").call()["database"]
    assert (use["inPlaceOf"], use["queries"][0]["failed"]) == ("MySQL", "HY000")


def test_the_validator_of_a_model_with_no_json_schema_is_called_plainly(start):
    source = """
        from pydantic import BaseModel, field_validator
        class Pen: pass
        class Desk(BaseModel, arbitrary_types_allowed=True):
            pen: Pen
            name: str
            @field_validator("name")
            @classmethod
            def trim(cls, name: str) -> str:
                return name.strip()
    """
    assert route_of(start(source, name="Desk.trim", kind="static")) is None


def test_of_several_applications_side_by_side_a_handler_gets_its_own(start):
    source = "from flask import Flask\napp = Flask(__name__)\n@app.get('/{}')\ndef f():\n    return ''"
    assert endpoints_of(start({f"{name}.py": source.format(name) for name in "abcdm"})) == ["GET /m"]
