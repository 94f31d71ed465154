"""How fast Turnpost is. `scripts/benchmark` prints every figure of docs/performance.md."""
