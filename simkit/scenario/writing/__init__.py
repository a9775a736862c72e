"""Files written for users: templates, saved scenarios and the JSON Schema."""
