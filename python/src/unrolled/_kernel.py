"""Hearing from the browser while a cell runs.

A kernel handles one message at a time, so a widget's messages wait behind the running cell, and
behind all the cells of "Run All". This module reads them ahead of their turn. It takes none out of
the queue and changes no order, so the kernel handles each as usual later. jupyter-ui-poll would do
this job, but it needs `do_one_iteration`, which ipykernel 7 does not have.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from IPython.core.getipython import get_ipython

Listener = Callable[[dict[str, Any], list[memoryview]], None]


def current_kernel() -> Any:
    """The kernel that runs this code, or None in a script or a terminal."""
    return getattr(get_ipython(), "kernel", None)


def running_cell() -> str | None:
    """An id for this execution of a cell."""
    get_parent: Callable[[], Any] = getattr(current_kernel(), "get_parent", dict)
    identifier: str | None = get_parent().get("header", {}).get("msg_id")
    return identifier


def _incoming_stream(kernel: Any) -> Any:
    """The ZMQStream on which this thread gets its messages, if it has one."""
    router = getattr(kernel, "shell_channel_thread", None)
    if router is None:
        # In ipykernel 6 the main thread reads the socket itself.
        is_main = threading.current_thread() is threading.main_thread()
        return getattr(kernel, "shell_stream", None) if is_main else None
    try:
        subshell = router.manager.subshell_id_from_thread_id(threading.get_ident())
    except RuntimeError:
        return None
    return router.manager.get_shell_channel_to_subshell_pair(subshell).to_stream


def _peek(session: Any, frames: list[Any], comm_id: str, listener: Listener) -> None:
    try:
        _, signed = session.feed_identities(frames, copy=False)
        # This checks the signature. With content=True, the kernel would then see a replay.
        message = session.deserialize(signed, content=False, copy=False)
    except ValueError:
        return
    if message["msg_type"] == "comm_msg":
        content = session.unpack(message["content"])
        if content.get("comm_id") == comm_id and content["data"].get("method") == "custom":
            listener(content["data"]["content"], message["buffers"])


@contextmanager
def reading_ahead(comm_id: str, listener: Listener) -> Iterator[Callable[[], object]]:
    """Gives a function that passes one widget's waiting messages to `listener`.

    That function does nothing in a thread of the user's, where the kernel is free to deliver them.
    """
    kernel = current_kernel()
    stream = _incoming_stream(kernel)
    enqueue = getattr(stream, "_recv_callback", None)
    if enqueue is None:
        yield lambda: None
        return

    import zmq

    arrived: list[list[Any]] = []

    def note(frames: list[Any]) -> Any:
        arrived.append(frames)
        return enqueue(frames)

    def read() -> None:
        stream.flush(zmq.POLLIN)
        while arrived:
            _peek(kernel.session, arrived.pop(0), comm_id, listener)

    stream.on_recv(note, copy=False)
    try:
        yield read
    finally:
        stream.on_recv(enqueue, copy=False)
