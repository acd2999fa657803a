"""The front end: from Python functions to typed blocks, or to one message that says why not.

It walks the syntax tree once for each combination of argument types, as an abstract interpreter
would, and emits instructions as it goes. Three ideas carry it:

- Lambdas, generators and classes are *static* values that exist only while compiling. A function
  that receives one is inlined, so no closure or iterator is left at run time.
- A variable has the type of what was last assigned to it. Where paths meet, types join.
- Where a type cannot be known yet (`[]`, or a variable at the top of a loop), it is guessed narrow.
  When the guess proves wrong it is widened, and the function is checked again.

Start at `checker`, then `builder` and `flow`. `statements` and `expressions` lead to the rest.
"""
