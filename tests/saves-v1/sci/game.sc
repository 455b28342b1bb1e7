; The source of `game`, for the assembler of engine/sci/tests/cases. The save was made where the most
; is under way: in a send of Sort's within one of Animate's, with a window, a file and a song open.
(for sci11)

(resource sound 1
  0 (words 0 notes (- end notes)) $FF $FF
  notes: 0 1  0 $C0 0  5 $90 60 100  200 $80 60 0  0 $FC
  end:)

(script 5
  (variable visits 7)
  (instance far Obj () (method (doit) (++ visits))))

(instance song Sound ())
(instance from List (size 3))
(instance to List ())
(instance rank Obj () (method (doit value) (Wait 60) (sub 100 value)))
(instance walker Actor (x 100 y 120) (method (doit) (++ x) (Sort from to rank)))

(case resumed
  (room 1)
  (DoSound 6 song)
  (DoSound 8 song 0)
  (from elements: (listOf 5 9 7))
  (= a (ScriptID 5 0))
  (a doit:)
  (DisposeScript 5)
  (= b (Memory 1 20))
  (Format b "%d" 123)
  (= c (FileIO 0 "notes" 2))
  (FileIO 6 c "kept")
  (= d (window 20 20 60 120 0 0))
  (Animate (listOf walker (Clone Actor)) 1)
  (DisposeWindow d)
  (FileIO 6 c " on")
  (FileIO 1 c)
  (note (NodeValue (FirstNode (to elements:))) (walker x:) (a doit:) (ReadNumber b))
  (note (FileIO 2 (FileIO 0 "notes" 1) @buffer 99))
  (while (not (song signal:)) (DoSound 17 song) (Wait 1))
  (note (song signal:)))
