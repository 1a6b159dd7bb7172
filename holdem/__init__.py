"""Cards, hand values, ranges, equity, the rules of play and history formats. No Django."""
