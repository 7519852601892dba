"""All that differs between systems, for this process and for those that it starts. Both files offer the same."""

import sys

if sys.platform == "win32":
    from rhograph._system.windows import *  # noqa: F403
else:
    from rhograph._system.posix import *  # noqa: F403
