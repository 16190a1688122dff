"""What every ruleset must do, and `check-ruleset`'s trial of it."""
