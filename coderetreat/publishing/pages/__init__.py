"""The comparison report and the handouts, with their templates."""
