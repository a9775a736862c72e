"""Operations that are written twice: in Python for uncompiled rules, and in LLVM for kernels."""
