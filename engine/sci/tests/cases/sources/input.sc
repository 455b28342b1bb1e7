(for sci0 sci11)

(procedure (await mask)
  (while (not (GetEvent mask event)) (Wait 1)))

(procedure (noteKeys count)
  (while count
    (await 4)
    (note (event message:) (event modifiers:))
    (= count (sub count 1))))

(case nothing
  (event type: 9 message: 9)
  (note (GetEvent $7FFF event) (event type:) (event message:)))

(case letters (steps "type a5" "key shift+z" "key space" "key Return" "key Escape" "key Tab" "key Backspace") (noteKeys 8))

(case chords (steps "key ctrl+c" "key alt+q" "key shift+Tab" "key F1" "key shift+F2") (noteKeys 5))

(case navigation (steps "key Home" "key Page_Down" "key Left" "key Delete" "key Insert") (noteKeys 5))

(case mouse (steps "click 100 50" "rightclick 319 199")
  (each turn (1 2 3 4)
    (await 3)
    (note (event type:) (event x:) (event y:) (event modifiers:))))

(case masks (steps "key a" "click 7 8")
  (await 2)
  (note (GetEvent $8004 event) (GetEvent 4 event) (event message:) (GetEvent 4 event))
  (note (GetEvent 1 event) (event x:)))

(only (sci11)
  (case releases (steps "key b")
    (each turn (1 2) (await 12) (note (event type:) (event message:)))))

(case directions
  (each key ($4C00 $4800 $4900 $4D00 $5100 $5000 $4F00 $4B00 $4700 65)
    (event type: 4 message: key)
    (note (MapKeyToDir event) (event type:) (event message:)))
  (event type: 1 message: $4800)
  (MapKeyToDir event)
  (note (event type:)))

(case coordinates
  (event x: 100 y: 100)
  (GlobalToLocal event)
  (note (event x:) (event y:))
  (= a (window 50 61 90 200 0 0 -1 0 15))
  (LocalToGlobal event)
  (note (event x:) (event y:))
  (DisposeWindow a))
