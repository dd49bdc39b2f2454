"""The domain's types, and how kernels compile."""
