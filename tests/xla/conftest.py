"""Only `make test-xla` runs these tests, in an environment of its own."""

import os
from importlib.util import find_spec

# Unless these are set before it is imported, torch_xla asks a cloud's metadata server about the machine.
NEEDED = {"TPU_SKIP_MDS_QUERY": "1", "TPU_ACCELERATOR_TYPE": "v4-8", "PJRT_DEVICE": "CPU"}

if find_spec("torch_xla") and NEEDED.items() <= os.environ.items():
    # Optimising the machine code would take minutes, and has no bearing on what is compiled when.
    os.environ["XLA_FLAGS"] = (
        "--xla_backend_optimization_level=0 --xla_llvm_disable_expensive_passes=true "
        "--xla_cpu_use_fusion_emitters=false"
    )
else:
    collect_ignore_glob = ["test_*.py"]
