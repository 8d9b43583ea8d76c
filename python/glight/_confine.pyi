"""What a process gives up, for good, before it runs a submission. Each may raise OSError."""

def die_with_parent() -> None:
    """Kills this process when the thread that started it ends."""

def drop_privileges() -> None:
    """Gives up every capability."""

def restrict_files(readable: list[bytes], writable: list[bytes], /) -> None:
    """Landlock: all other files are out of reach."""

def restrict_system_calls() -> None:
    """seccomp: no network, no new process, no reach into another process."""
