"""`python -m player`."""

from .cli import main

raise SystemExit(main())
