"""Cut trees back to a byte budget, or to where the fallback is the better bet."""
