(for sci11)

; Half a second at 11,025 Hz, as a resource by number and as a line of speech.
(each name ("4.aud" "@0050102.001")
  (file name $8D 11 "SOL\0" (words 11025) 0 (longs 5513) (repeat 5513 128)))
(each name ("4.syn" "#0050102.001") (file name $8E 0 (words 0 3 10 5 25 1 -1)))

(class Sync Obj (syncTime -9 syncCue -9))
(instance lips Sync ())
(instance effect Sound (number 4))

(case playing
  (note (DoAudio 9) (DoAudio 12) (DoAudio 6) (DoAudio 2 4))
  (pause 10)
  (note (within (DoAudio 6) 7 13))
  (pause 40)
  (note (DoAudio 6) (DoAudio 2 99)))

(case preloading
  (note (DoAudio 1 4) (DoAudio 6) (DoAudio 2 5 1 2 0 1))
  (DoAudio 3)
  (note (DoAudio 6)))

(case pausing
  (DoAudio 7 11025)
  (DoAudio 8 100)
  (DoAudio 2 4)
  (DoAudio 4)
  (pause 60)
  (DoAudio 5)
  (note (within (DoAudio 6) 0 4))
  (DoAudio 3))

(case counting
  (= a (DoAudio 13))
  (DoAudio 2 4)
  (DoAudio 3)
  (note (sub (DoAudio 13) a)))

(case samples
  (DoSound 6 effect)
  (DoSound 8 effect 0)
  (= a (GetTime))
  (while (not (effect signal:)) (Wait 1) (DoSound 17 effect))
  (note (effect signal:) (within (sub (GetTime) a) 26 36)))

(case disc (note (DoAudio 10 10) (DoAudio 10 3) (DoAudio 10 6)))

(case lipSync
  (DoSync 0 lips 4)
  (note (lips syncCue:))
  (each turn (1 2 3 4) (DoSync 1 lips) (note (lips syncTime:) (lips syncCue:)))
  (DoSync 2)
  (DoSync 0 lips 5 1 2 0 1)
  (DoSync 1 lips)
  (note (lips syncCue:))
  (DoSync 0 lips 99)
  (note (lips syncCue:)))
