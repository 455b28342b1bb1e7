(for sci0)

; Cues 20 and 21 at ticks 15 and 45, and the end at 75.
(each number (1 2)
  (resource sound number
    0 1 4 (repeat 30 0)
    5 $90 60 100  10 $CF 20  30 $CF 21  30 $80 60 0  0 $FC))

(instance song Sound ())
(instance fanfare Sound (number 2 priority 5))

(procedure (start sound) (sound loop: 1) (DoSound 0 sound) (sound signal: 0 play:))

; Notes signals up to the last, and gives the ticks that they took.
(procedure (listen sound &tmp begun signal)
  (= begun (GetTime))
  (= signal 0)
  (while (ne? signal -1)
    (Wait 1)
    (GetEvent 0 event)
    (if (= signal (sound signal:)) (do (note signal) (sound signal: 0))))
  (sub (GetTime) begun))

(case settings
  (DoSound 8 12)
  (note (DoSound 11) (DoSound 8 20) (DoSound 8) (DoSound 4) (DoSound 4 0) (DoSound 4 1))
  (each idle (2 7 12) (note (DoSound idle))))

(case playing
  (DoSound 0 song)
  (note (song state:))
  (DoSound 1 song)
  (note (song state:) (eq? (song handle:) song) (within (listen song) 72 80) (song state:)))

(case looping
  (start song)
  (song loop: 2)
  (DoSound 9 song)
  (note (within (listen song) 147 157)))

(case pausing
  (start song)
  (note (DoSound 6 1) (song state:))
  (pause 100)
  (note (DoSound 6 0) (song state:) (within (listen song) 70 80)))

(case stopping
  (start song)
  (DoSound 5 song)
  (note (song state:))
  (listen song)
  (DoSound 3 song)
  (note (song handle:)))

(case priorities
  (start song)
  (start fanfare)
  (note (within (listen fanfare) 72 80) (song signal:) (within (listen song) 70 80)))

(case fading
  (start song)
  (song loop: -1)
  (DoSound 9 song)
  (DoSound 10 song)
  (note (within (listen song) 245 280) (song state:)))
