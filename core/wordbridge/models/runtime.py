"""Opens a model on ONNX Runtime."""

from pathlib import Path

import onnxruntime
from threadpoolctl import threadpool_limits


def open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Several sessions take turns on two cores, where an idle one must not spin.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    threadpool_limits(1, user_api="blas")  # nor may NumPy's, which would slow the next pass by a third
    options.enable_cpu_mem_arena = False  # it would keep the memory of loading, and of the longest text
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
