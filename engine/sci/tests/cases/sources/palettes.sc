(for late sci11)

(resource palette 5
  14 (repeat 24 0) 1 0 0 0 (words 9) 0 1 0 0 0 0 (each red (10 40 70 100 130 160 190 220 250) red 0 200))
(resource palette 6
  14 (repeat 28 0) (words 24) 0 1 0 0 0 0 0 0 0 (repeat 23 20 20 90))

(procedure (swatches)
  (each colour (1 2 3 4 5 9 16 40 41) (Graph 11 20 (mul colour 7) 40 (add (mul colour 7) 7) 1 colour 0 0))
  (Graph 12 0 0 190 320 1))

(procedure (cycles count) (while count (Animate 0) (pause 2) (= count (sub count 1))))

(case nearest
  (room 1)
  (swatches)
  (note (Palette 5 0 0 0) (Palette 5 130 95 60) (Palette 5 255 255 250) (Palette 5 100 80 140)))

(case intensity (Palette 4 1 8 50))

(case cycling
  (Palette 4 0 255 100)
  (each turn (1 2 3) (Palette 6 1 6 2 9 17 -2) (pause 4)))

(case saving (= a (Palette 7)) (Palette 1 5 2))

(case restoring (Palette 8 a))

(case flags
  (Palette 3 1 12 $FF)
  (note (Palette 5 130 90 60))
  (Palette 2 1 12 1)
  (note (Palette 5 130 90 60)))

(only (sci11)
  (case asserting (AssertPalette 2) (note (Palette 5 250 120 20)))
  (case dusk
    (note (PalVary 0 6 1 32) (PalVary 0 6 1))
    (cycles 40)
    (note (PalVary 2)))
  (case newTarget (note (PalVary 4 5)))
  (case paused
    (PalVary 6 1)
    (PalVary 5 2)
    (note (PalVary 1 1 8))
    (cycles 10)
    (note (PalVary 2)))
  (case dawn (PalVary 6 0) (cycles 40) (note (PalVary 2)))
  (case ended (PalVary 3) (note (PalVary 1) (PalVary 0 9 1)))

  (file "clip.seq"
    (words 2) (longs (- first colours))
    colours: 14 (repeat 28 0) (words 3) 0 1 0 0 0 0  0 0 0  200 100 0  0 100 200
    first: (words 8 4 100 50) 0 0 (repeat 14 0) (longs raw) raw: (repeat 16 1 2)
    (words 8 4 104 52) 0 1 0 0 (words 9 0 4 0 0 0) (longs coded) coded: $82 $C0 $C2 $83 2 2 1 1 1)
  (case film
    (= a (GetTime))
    (ShowMovie "clip.seq" 30)
    (note (within (sub (GetTime) a) 28 36))
    (Graph 12 0 0 190 320 1)))
