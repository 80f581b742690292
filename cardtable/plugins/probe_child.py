"""The child's side of a probe. It answers with two lines: where the code is, and what it holds."""

import faulthandler
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from cardtable.plugins.loading import discard_bytecode, examine, locate
from cardtable.plugins.origins import Origin


def main() -> None:
    fields, sys.path[:], answer, seconds = json.loads(sys.argv.pop())
    origin = Origin(**fields)
    faulthandler.enable()
    # Shows where a plugin hangs, and ends this process even if the app has gone.
    faulthandler.dump_traceback_later(seconds, exit=True)
    with Path(answer).open("w") as file:
        found = locate(origin)
        print(json.dumps(asdict(found)), file=file, flush=True)
        discard_bytecode(found.roots)
        report, _ = examine(origin)
        print(json.dumps(asdict(report)), file=file, flush=True)
    # A thread that the plugin started would hold up an ordinary exit.
    os._exit(0)


if __name__ == "__main__":
    main()
