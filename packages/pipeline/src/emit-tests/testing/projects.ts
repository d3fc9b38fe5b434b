/** In these sources `«old|new»` is an edit. */
export function revision(files: Readonly<Record<string, string>>, side: 'base' | 'head'): Record<string, string> {
  const entries = Object.entries(files).map(([path, text]) => [
    path,
    text.replace(/«(.*?)\|(.*?)»/gs, side === 'base' ? '$1' : '$2'),
  ]);
  return Object.fromEntries(entries);
}

export const JAVASCRIPT = {
  'src/shop.js': `
class SoldOut extends Error {}
/** @param {number} n */
function reserve(n) { «throw new SoldOut("*/ \\n")|throw new Error("sold out")»; }
/** @param {number} n */
async function quote(n) { return { net: n + 1 / «3|4», id: Math.random() }; }
/** @param {number} n */
function* pages(n) { yield n; «yield n + 1;|» }
/** @param {string[]} list */
function add(list) { «list.push("'\\"\\u2028\${x}")|[...list]»; }
/** @param {(id: number) => boolean} isOpen */
function route(isOpen) { return isOpen(1) && !isOpen(«2|1»); }
/** @param {{ send(to: string): void }} mailer */
function notify(mailer) { mailer.send("a"); «mailer.send("b");|» }
function year() { return new Date().getUTCFullYear() «|+ 1»; }
function port() { return process.env.SHOP_PORT «? 1 : 0|=== undefined ? 0 : 1»; }
class Counter {
  #count = 0;
  bump() { this.#count += «1|2»; }
  read() { return this.#count; }
}
function find() { throw Object.assign(new Error("no"), { status: «404|500» }); }
async function load() { throw Object.assign(new Error("no"), { body: { code: «"gone"|"lost"» } }); }
class Dto {}
function dto() { return Object.assign(new Dto(), { name: "a"«|, password: "b"» }); }
function hidden() { return «1|2»; }
async function ping() { await fetch("http://localhost/«a|b»"); }
module.exports = { reserve, quote, pages, add, route, notify, year, Counter, ping, find, load, dto, port };
`,
};

export const MODULES = {
  'package.json': '{ "type": "module" }',
  '.gitignore': 'node_modules',
  'src/money.ts': 'export class Money { constructor(readonly cents: number) {} }',
  'src/typed.ts': `
import { Money } from './money.js';
export default function price(money: Money): Money { return new Money(money.cents - «1|2»); }
`,
  'src/plain.js': 'export const limit = () => «1|2»;',
};

export const PYTHON = {
  'shop/__init__.py': '',
  'shop/cart.py': `
import os
from collections import OrderedDict
from contextlib import contextmanager
from datetime import date
from typing import Callable, Iterator, Protocol

class SoldOut(Exception): pass

class Mailer(Protocol):
    def send(self, to: str, urgent: bool = False) -> None: ...

def reserve(n: int) -> None:
    raise «SoldOut|ValueError»("sold out")

async def quote(n: int) -> dict:
    return {"net": n + 1 / «3|4»}

def count(n: int) -> list:
    return [«1|True»]

def pages(n: int) -> Iterator[int]:
    yield n
    «yield n + 1|pass»

def add(items: list[str]) -> None:
    «items.append('"""\\n')|list(items)»

def route(is_open: Callable[[int], bool]) -> bool:
    return is_open(1) and not is_open(«2|1»)

def notify(mailer: Mailer) -> None:
    mailer.send(to="a", urgent=«False|True»)

def year() -> int:
    return date.today().year«| + 1»

def port() -> str:
    return os.getenv("SHOP_PORT"«) or ("80"|, "80"»)

def day() -> str:
    return «"1970-01-01"|str(date.fromtimestamp(0))»

class Counter:
    def __init__(self) -> None:
        self._count = 0
    def bump(self) -> None:
        self._count += «1|2»
    def read(self) -> int:
        return self._count

def find() -> None:
    error = SoldOut("no")
    error.status = «404|500»
    raise error

def ranking():
    return OrderedDict(«a=1, b=2|b=2, a=1»)

class Dto: pass

def dto():
    made = Dto()
    «pass|made.password = "b"»
    return made

@contextmanager
def guarded(mailer: Mailer):
    try:
        yield
    except «Exception|KeyError»:
        mailer.send("failed")
        raise

def stop(n: int) -> int:
    «return 1|raise SystemExit(3)»
`,
};
