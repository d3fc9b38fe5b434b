"""The executor's entry, started by path."""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location


def main() -> None:
    # The package is registered by hand and kept off the import path, so no project module can clash with its own.
    folder = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if entry and os.path.realpath(entry) != folder]
    spec = spec_from_file_location("confidence_executor", os.path.join(folder, "__init__.py"))
    assert spec is not None
    sys.modules[spec.name] = module_from_spec(spec)

    from confidence_executor import own_modules
    from confidence_executor.channel import Channel

    channel = Channel()
    try:
        request = channel.receive()
        if request is not None:
            own_modules.install(request["python"].get("cache"))
            from confidence_executor.server import serve

            serve(channel, request)
    except BaseException as error:
        channel.crash(error)
    channel.end()


if __name__ == "__main__":
    main()
