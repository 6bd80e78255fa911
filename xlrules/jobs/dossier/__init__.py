"""All that there is to see of one character: figures and reasons, boxes, coins, things and problems."""
