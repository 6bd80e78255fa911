"""Jobs over a folder of sheets: recalculate, push house rules, sum up the party and share out loot."""
