(for early late sci11)

; Cue 20 at tick 15, a counted cue at 30, a hold mark at 45, and the end at 75.
(resource sound 1
  0 (words 0 notes (- cues notes) 0 cues (- end cues)) $FF $FF
  notes: 0 1  0 $C0 0  5 $90 60 100  70 $80 60 0  0 $FC
  cues: 15 0  0 $CF 0  0 $BF $50 127  15 $CF 20  15 $BF $60 0  15 $BF $52 1  0 $FC
  end:)

(instance song Sound ())
(instance absent Sound (number 9))

(only (early)
  (procedure (start sound) (sound dataInc: 0) (DoSound 5 sound) (DoSound 7 sound 0))
  (procedure (poll sound) (DoSound 11 sound))
  (procedure (hold mark) (DoSound 14 song mark))
  (procedure (halt flag) (DoSound 9 song flag))
  (procedure (fade) (DoSound 10 song &rest))
  (procedure (stop) (DoSound 8 song))
  (procedure (dispose) (DoSound 6 song))
  (procedure (update) (DoSound 4 song))
  (procedure (midi) (DoSound 12 song 1 7 100)))
(only (late sci11)
  (procedure (start sound) (sound dataInc: 0) (DoSound 6 sound) (DoSound 8 sound 0))
  (procedure (poll sound) (DoSound 17 sound))
  (procedure (hold mark) (DoSound 12 song mark))
  (procedure (halt flag) (DoSound 10 song flag))
  (procedure (fade) (DoSound 11 song &rest))
  (procedure (stop) (DoSound 9 song))
  (procedure (dispose) (DoSound 7 song))
  (procedure (update) (DoSound 20 song))
  (procedure (midi) (DoSound 18 song 1 7 100)))

; Notes so many signals, and gives the ticks that they took.
(procedure (listen sound count &tmp begun)
  (= begun (GetTime))
  (while count
    (Wait 1)
    (poll sound)
    (if (sound signal:) (do (note (sound signal:)) (sound signal: 0) (= count (sub count 1)))))
  (sub (GetTime) begun))

(case settings
  (DoSound 0 12)
  (note (DoSound 3) (DoSound 0 20) (DoSound 0) (DoSound 1) (DoSound 1 0) (DoSound 1 1))
  (only (early) (DoSound 13 3) (asm (ldi 5)) (note (DoSound 2) (DoSound 15)))
  (only (late sci11) (DoSound 19 3) (note (DoSound 4) (DoSound 2) (DoSound 5 1) (DoSound 13))))

(case playing
  (start song)
  (note (eq? (song handle:) song) (eq? (song nodePtr:) song) (midi))
  (note (within (listen song 3) 72 80) (song handle:) (song dataInc:)))

(case position
  (start song)
  (pause 68)
  (poll song)
  (note (song min:) (song sec:) (within (song frame:) 2 6))
  (stop)
  (note (song signal:) (song handle:))
  (dispose)
  (note (song nodePtr:)))

(case looping
  (start song)
  (song loop: 2)
  (update)
  (note (within (listen song 5) 147 157))
  (song loop: 1))

(case holding
  (start song)
  (hold 1)
  (listen song 4)
  (hold 0)
  (note (within (listen song 1) 40 50)))

(case pausing
  (start song)
  (halt 1)
  (pause 100)
  (halt 0)
  (note (within (listen song 3) 70 80)))

(case fading
  (start song)
  (fade 100 1 9 0)
  (listen song 1)
  (note (song vol:))
  (fade 0 1 50 1)
  (listen song 1)
  (note (song handle:)))

(case missing (start absent) (listen absent 1))

(only (late sci11)
  (case properties
    (song vol: 127)
    (start song)
    (DoSound 14 song 200)
    (note (song vol:))
    (DoSound 14 song 30)
    (DoSound 15 song 9)
    (DoSound 16 song -1)
    (note (song vol:) (song flags:) (song loop:))
    (DoSound 15 song -1)
    (DoSound 16 song 5)
    (note (song flags:) (song loop:))
    (stop)))
