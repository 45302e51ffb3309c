"""Tables, seats and invitations, commands, undo, storage, migrations and archives."""
