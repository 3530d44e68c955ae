"""Runs one Python program many times, each in a fork of this interpreter.

Usage: warm.py PROGRAM. sandbox/supervisor/warm.c describes the messages on descriptor 3.
It imports little, since every loaded module makes a fork slower.
"""

import gc
import os
import resource
import sys

CHANNEL = 3
STARTS_A_PROCESS = {"os.fork", "os.forkpty", "os.posix_spawn", "os.system", "subprocess.Popen"}


def receive(size: int) -> bytes:
    data = b""
    while len(data) < size:
        piece = os.read(CHANNEL, size - len(data))
        if not piece:
            os._exit(1)
        data += piece
    return data


def receive_arguments() -> list:
    arguments = receive(int.from_bytes(receive(4), "little"))
    os.close(CHANNEL)
    return [os.fsdecode(argument) for argument in arguments.split(b"\0")[:-1]]


def import_libraries(source: bytes, folder: str) -> None:
    """The program's own modules are left for each run to import, since they hold its state."""
    for line in source.decode().replace("; ", "\n").replace(";", "\n").splitlines():
        words = line.replace(",", " ").split()
        if not line.startswith(("import ", "from ")):
            continue
        for name in words[1:2] if words[0] == "from" else words[1:]:
            if name in ("as", "#"):
                break
            own = os.path.join(folder, name.split(".")[0])
            if not os.path.exists(own) and not os.path.exists(own + ".py"):
                try:
                    __import__(name)
                except Exception:
                    pass  # If the program needs this module, its own import will fail too.


def give_up_on_new_processes(event: str, _: object) -> None:
    """A warm process may fork and a program may not, so one that tries is left to a cold run."""
    if event in STARTS_A_PROCESS:
        os._exit(255)


def run(code: object, path: str) -> int:
    """Does what the interpreter does for a script, up to its exit status."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = path
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(give_up_on_new_processes)
    # The random module takes a new seed after a fork by itself, and NumPy doesn't.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    status = 0
    try:
        exec(code, main.__dict__)
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        if not stream.closed:
            stream.flush()
    # Files that the program opened are flushed when they are freed.
    main.__dict__.clear()
    return status


def serve(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    sys.path[0] = os.path.dirname(path)
    import_libraries(source, sys.path[0])
    getattr(gc, "freeze", gc.collect)()
    # A child's peak leaves out the pages of libraries that only its parent has touched.
    own_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    while True:
        child = os.fork()
        if child == 0:
            status = 1
            try:
                sys.argv = [path, *receive_arguments()]
                status = run(code, path)
            finally:
                os._exit(status & 255)
        _, status, used = os.wait4(child, 0)
        os.write(CHANNEL, (status | (own_kib + used.ru_maxrss) << 32).to_bytes(8, "little"))


serve(sys.argv[1])
