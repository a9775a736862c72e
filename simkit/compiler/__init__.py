"""All that knows numba or LLVM: `@rule`, primitives, optimisation passes and the kernel cache."""
