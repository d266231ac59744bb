"""A Carnevale roll, from its declaration to its consequences, as a state machine.

    declare (each side) → Fear → throw → active re-rolls → Parry or opponents' re-rolls → settle

`setups` makes an exchange out of `values`, and `state` answers questions about it. `turns` says who
is awaited and `machine.advance` takes one step. `costs` says what declaring takes, `outcome` reads
the settled dice, `results` says what a reading brings about, and `storage` writes and reads JSON.
"""
