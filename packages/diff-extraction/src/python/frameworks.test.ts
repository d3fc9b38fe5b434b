import { expect, test } from '@jest/globals';
import { changeOfMarks } from '../testing/repository.js';

const FASTAPI = 'from typing import Annotated\nfrom fastapi import APIRouter, Depends, FastAPI, Query\n';
const ROUTER = `${FASTAPI}router = APIRouter()\n@router.get("/a")\ndef read(): pass\n`;
const VIEWS = 'def a(request): pass\ndef b(request): pass\n';
const urls = (entries: string): string =>
  `from django.urls import include, path\nimport views\nurlpatterns = [${entries}]\n`;

test.each<[string, Record<string, string>, string[]]>([
  [
    "a handler's annotation",
    { 'm.py': `${FASTAPI}app = FastAPI()\n@app.get("/")\ndef f(n: Annotated[int, Query(le=OLD)]): pass\n` },
    ['m.py::f'],
  ],
  ["a plain function's annotation", { 'm.py': `${FASTAPI}def f(n: Annotated[int, OLD]): pass\n` }, []],
  [
    'a dependency behind an alias',
    { 'm.py': `${FASTAPI}def user(): return OLD\nMe = Annotated[str, Depends(user)]\ndef admin(me: Me): pass\n` },
    ['m.py::admin', 'm.py::user'],
  ],
  [
    'an inherited field of a model',
    {
      'm.py':
        'from pydantic import BaseModel, conint\nclass A(BaseModel):\n    n: conint(le=OLD)\nclass B(A): pass\ndef f(b: B): pass\n',
    },
    ['m.py::f'],
  ],
  [
    'middleware above nested routers',
    {
      'main.py': `${FASTAPI}import api\napp = FastAPI()\napp.add_middleware(Limit, most=OLD)\napp.include_router(api.router)\n`,
      'api.py': `${FASTAPI}import items\nrouter = APIRouter()\nrouter.include_router(items.router)\n`,
      'items.py': ROUTER,
      'unmounted.py': ROUTER,
    },
    ['items.py::read'],
  ],
  [
    "a blueprint's guard",
    {
      'm.py':
        'from flask import Blueprint\nbp = Blueprint("a", "a")\n@bp.before_request\ndef guard(): return OLD\n@bp.get("/")\ndef f(): pass\n',
    },
    ['m.py::f', 'm.py::guard'],
  ],
  [
    'one entry of a URLconf',
    { 'urls.py': urls('path("a", limit(views.a, OLD)), path("b", views.b)'), 'views.py': VIEWS },
    ['views.py::a'],
  ],
  [
    "Django's middleware",
    {
      'settings.py': 'ROOT_URLCONF = "urls"\nMIDDLEWARE = [OLD]\n',
      'urls.py': urls('path("", include("more"))'),
      'more.py': urls('path("b", views.b)'),
      'views.py': VIEWS,
    },
    ['views.py::b'],
  ],
  [
    "a view's class attribute",
    {
      'm.py':
        'from django.views import View\nclass V(View):\n    limit = OLD\n    def get(self, request): pass\n    def other(self): pass\n',
    },
    ['m.py::V.get'],
  ],
])('a change to %s affects the functions behind it', async (_title, files, affected) => {
  const { functions } = await changeOfMarks(files);
  expect(functions.map(({ id }) => id).sort()).toEqual(affected);
});
