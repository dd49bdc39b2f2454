"""The report: one web page with charts, tables and an explorer, which needs no network."""
