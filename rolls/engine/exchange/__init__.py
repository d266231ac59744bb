"""A Carnevale roll, from its declaration to its consequences, as a state machine.

    declare (each side) → throw → active re-rolls → opponents' re-rolls → settle

`state` holds the values, `turns` says who is awaited, `machine.advance` takes one step,
`outcome` reads the settled dice and `storage` turns a state into JSON and back.
"""
