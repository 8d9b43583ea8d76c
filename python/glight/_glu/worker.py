"""The process that runs the system's libGLU for `library.py`: one answer for each request.

It is run as a script, and imports neither glight nor NumPy, so that it starts quickly.
"""

import marshal
import os
import resource
import signal
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec


def serve(extension: str, seconds: int, memory: int) -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libGLU prints
    allowed = resource.getrlimit(resource.RLIMIT_AS)[0]
    if allowed == resource.RLIM_INFINITY or allowed > memory:
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL)  # libGLU must find our OpenGL first
    loader = ExtensionFileLoader("_libglu", extension)
    while size := sys.stdin.buffer.read(8):
        name, args = marshal.loads(sys.stdin.buffer.read(int.from_bytes(size, "little")))
        signal.alarm(seconds)
        try:
            libglu = loader.create_module(ModuleSpec("_libglu", loader, origin=extension))
            answer = marshal.dumps((None, getattr(libglu, name)(*args)))
        except (ImportError, MemoryError) as error:
            answer = marshal.dumps((type(error).__name__, str(error)))
        signal.alarm(0)
        answers.write(len(answer).to_bytes(8, "little") + answer)
        answers.flush()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
