"""Python runs this at the start of any process that has its folder on PYTHONPATH, and so in each of its children.

It refuses every attempt to reach past loopback before anything is sent, and writes the attempt to a log.
"""

import errno
import os
import socket
import sys
from pathlib import Path

LOG = Path(os.environ["WATCHED_LOG"])
LOOPBACK = {None, "", "localhost", "127.0.0.1", "::1"}


def record(line):
    with LOG.open("a") as log:
        print(line, file=log)


def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        if arguments[0].family not in (socket.AF_INET, socket.AF_INET6) or arguments[1] is None:
            return
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    elif event == "import" and arguments[0].partition(".")[0] in ("rattler", "hf_xet"):
        host = arguments[0]  # these two download in native code, which raises no audit event
    else:
        return
    if (host.decode() if isinstance(host, bytes) else host) not in LOOPBACK:
        record(f"attempt {event} {host}")
        raise OSError(errno.ENETUNREACH, "Network is unreachable")


record(f"process {' '.join(sys.orig_argv[1:4])!r}")
sys.addaudithook(watch)
