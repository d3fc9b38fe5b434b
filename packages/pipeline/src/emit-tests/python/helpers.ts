/** Functions that a test file gets when one of its tests needs them, with the modules that they use. */
export const HELPERS = {
  classes_of: {
    modules: [],
    source: `def classes_of(value):
    return [cls.__name__ for cls in type(value).__mro__]`,
  },
  take: {
    modules: [],
    source: `def take(iterator, count):
    return [item for _, item in zip(range(count), iter(iterator.__next__, object()))]`,
  },
  take_async: {
    modules: [],
    source: `async def take_async(iterator, count):
    items = []
    async for item in iterator:
        items.append(item)
        if len(items) == count:
            break
    return items`,
  },
  recorded: {
    modules: ['copy'],
    source: `def recorded(calls, answer, names=(), defaults=()):
    """Adds each call's arguments to \`calls\`: by position, without trailing defaults, other keywords last."""
    defaults = dict(defaults)

    def stand_in(*args, **kwargs):
        rest = dict(kwargs)
        given = dict(enumerate(args))
        given.update({index: rest.pop(name) for index, name in enumerate(names) if name in rest})
        call = [given.get(index, defaults.get(index)) for index in range(max(given, default=-1) + 1)]
        while len(call) - 1 in defaults and repr(call[-1]) == repr(defaults[len(call) - 1]):
            call.pop()
        calls.append(copy.deepcopy([*call, rest] if rest else call))
        return answer(*args, **kwargs)

    return stand_in`,
  },
  pin_clock: {
    modules: ['pytest'],
    source: `@pytest.fixture
def pin_clock():
    """Stops \`time.time\`, \`datetime.now\` and \`date.today\` at a timestamp, in UTC."""
    import datetime
    import sys
    import time

    class Imitation(type):
        def __instancecheck__(cls, value):
            return isinstance(value, cls.__base__)

        def __call__(cls, *args, **kwargs):
            return cls.__base__(*args, **kwargs)

    def pin(now):
        real_datetime, real_date = datetime.datetime, datetime.date
        at = staticmethod(lambda tz=None: real_datetime.fromtimestamp(now, tz))
        today = staticmethod(lambda: real_date.fromtimestamp(now))
        pinned = {
            id(real_datetime): Imitation('datetime', (real_datetime,), {'now': at, 'utcnow': at, 'today': at}),
            id(real_date): Imitation('date', (real_date,), {'today': today}),
            id(time.time): lambda: now,
            id(time.time_ns): lambda: round(now * 1000) * 10**6,
        }
        for name, module in list(sys.modules.items()):
            if not name.startswith(('_pytest', '_datetime', __name__)):
                members = getattr(module, '__dict__', {})
                for key in [key for key, value in members.items() if id(value) in pinned]:
                    patch.setitem(members, key, pinned[id(members[key])])

    set_zone = getattr(time, 'tzset', lambda: None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv('TZ', 'UTC')
        set_zone()
        yield pin
    set_zone()`,
  },
  set_zone: {
    modules: ['pytest', 'time'],
    source: `@pytest.fixture
def set_zone():
    if not hasattr(time, 'tzset'):
        pytest.skip('this system cannot change its time zone')
    with pytest.MonkeyPatch.context() as patch:
        yield lambda zone: (patch.setenv('TZ', zone), time.tzset())
    time.tzset()`,
  },
};

export type Helper = keyof typeof HELPERS;
