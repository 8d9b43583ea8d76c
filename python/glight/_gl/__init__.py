"""PyOpenGL's signatures for the calls whose rows in the table have C's.

Each module reaches the table through its global `gl`, which `glight._table.tolerant_twin` replaces.
"""
