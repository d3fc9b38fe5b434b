/** Functions that a test file gets when one of its tests needs them. */
export const HELPERS = {
  send: `/** One request to the application, on a free port of this machine. */
async function send(application, url, options) {
  const server = application.listen(0, "127.0.0.1");
  await new Promise((resolve) => server.once("listening", resolve));
  try {
    const response = await fetch("http://127.0.0.1:" + server.address().port + url, { ...options, redirect: "manual" });
    await response.clone().arrayBuffer();
    return response;
  } finally {
    server.close();
    server.closeAllConnections();
  }
}`,
  classesOf: `/** The names of its class and of those above it. */
function classesOf(value) {
  const prototype = Object.getPrototypeOf(Object(value));
  return prototype ? [prototype.constructor.name, ...classesOf(prototype)] : [];
}`,
  thrownBy: `function thrownBy(action) {
  try {
    action();
    return [];
  } catch (error) {
    return classesOf(error);
  }
}`,
  errorOf: `function errorOf(action) {
  try {
    action();
    return {};
  } catch (error) {
    return error;
  }
}`,
  rejectionOf: `function rejectionOf(promise) {
  return promise.then(() => [], classesOf);
}`,
  take: `function take(iterator, count) {
  const items = [];
  for (let step; items.length < count && !(step = iterator.next()).done; ) items.push(step.value);
  return items;
}`,
  takeAsync: `async function takeAsync(source, count) {
  const iterator = source[Symbol.asyncIterator]();
  const items = [];
  for (let step; items.length < count && !(step = await iterator.next()).done; ) items.push(step.value);
  return items;
}`,
  recorded: `/** Adds each call's arguments to \`calls\`, as they are at that moment. */
function recorded(calls, answer) {
  const copy = (value) => {
    if (Array.isArray(value)) return Array.from(value, copy);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]));
  };
  return function (...args) {
    calls.push(copy(args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1)));
    return answer.apply(this, args);
  };
}`,
  surround: `/** Sets environment variables, where null unsets one, and the command line. Gives the way back. */
function surround(variables, args = process.argv.slice(2)) {
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name] ?? null]));
  for (const [name, value] of Object.entries(variables)) {
    if (value === null) delete process.env[name];
    else process.env[name] = value;
  }
  const usual = process.argv.splice(2, Infinity, ...args);
  return () => surround(before, usual);
}`,
  assertClose: `function assertClose(actual, expected) {
  const tolerance = Math.max(1e-12, 1e-9 * Math.abs(expected));
  assert.ok(typeof actual === "number" && Math.abs(actual - expected) <= tolerance, \`\${actual} is not \${expected}\`);
}`,
};

export type Helper = keyof typeof HELPERS;
