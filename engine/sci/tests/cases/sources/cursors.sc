(for sci0 late sci11)

(resource cursor 999 (words 0 0) (repeat 16 $FF 0) (repeat 16 0 $F0))

(procedure (notePointer)
  (pause 3)
  (GetEvent $7FFF event)
  (note (event x:) (event y:)))

(only (sci0 late)
  (case shapes
    (SetCursor 999 1)
    (SetCursor 999 1 50 60)
    (notePointer)))

(only (late)
  (case moving
    (MoveCursor 200 30)
    (notePointer)
    (SetCursor 999 0)
    (MoveCursor 10 10)
    (notePointer)))

(only (sci11)
  (case views
    (SetCursor 1 0 0)
    (SetCursor 70 80)
    (notePointer)
    (SetCursor 0)
    (SetCursor 10 10)
    (notePointer)
    (SetCursor 1)
    (SetCursor 400 300)
    (notePointer)))
