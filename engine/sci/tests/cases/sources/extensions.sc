(for sci11)

; The mark of the interpreter that fans extended.
(resource vocab 184 0 0)

; Each leaves the accumulator alone.
(case idleCalls
  (room 1)
  (each call ((SetDebug) (Portrait 0 0) (Portrait 1 0) (Portrait 2 0) (SetVideoMode 0)) (note (do (asm (ldi 5)) call)))
  (note (eq? (SetQuitStr (= a "bye")) a))
  (DbugStr "text"))

(case version (KawaHacks 0 "text") (KawaHacks 2 0) (note (KawaHacks 3) (KawaHacks 9)))

(case inverting (KawaHacks 1 2 9))

(case remapping
  (RemapColors 1 12 50)
  (DrawCel 1 0 0 100 100 -1)
  (RemapColors 2 0 10 3))
