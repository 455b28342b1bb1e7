(for old sci0 early late sci11)

(instance hero Actor (x 140 y 110) (method (doit) (= x (add x 5)) (note 1)))
(instance rock Actor (x 60 y 120 loop 2 signal 1) (method (doit) (note 2)))
(instance bird Actor (x 165 y 170 z 60 loop 1) (method (doit) (note 3)) (method (delete) (note 33)))

(procedure (noteActor actor)
  (each selector (nsLeft: nsTop: nsRight: nsBottom: lsLeft: lsBottom: priority: signal:)
    (note (actor selector))))

(procedure (cycle) (Animate a 1) (GameIsRestarting 0))

(procedure (noteFit actor)
  (BaseSetter actor)
  (only (sci0 early) (note (CanBeHere actor a)))
  (only (late sci11) (note (CantBeHere actor a))))

(case counts
  (note (NumLoops hero) (NumCels hero) (NumCels rock))
  (SetNowSeen bird)
  (noteActor bird))

(case firstCycle
  (DrawPic 1 100)
  (= a (listOf hero rock bird))
  (cycle)
  (each actor (hero rock bird) (noteActor actor))
  (noteMaps))

(case moving (hero cel: 1) (cycle) (cycle) (noteActor hero))

(case withoutCycle (hero loop: 7 cel: 9 y: 160) (Animate a 0) (note (hero loop:) (hero cel:)))

(case hiding (hero signal: $108) (rock signal: (or (rock signal:) 8)) (cycle) (noteActor hero) (noteActor rock) (noteMaps))

(case restarting (hero signal: $10 priority: 2 y: 110) (rock signal: 6 x: 80) (cycle) (noteActor rock))

(case redrawing (Graph 11 60 100 150 200 1 4 0 0) (Graph 13 60 100 150 200))

(case disposing (bird signal: $8008) (cycle) (DeleteKey a bird))

(case collisions
  (hero x: 80 y: 120 signal: 0)
  (each actor (rock hero) (noteFit actor))
  (each selector (brLeft: brTop: brRight: brBottom:) (note (hero selector)))
  (hero signal: $4000) (noteFit hero)
  (hero signal: 0 x: 250 y: 130) (noteFit hero)
  (hero illegalBits: 8) (noteFit hero))

(case facing
  (each angle (0 44 45 135 136 180 225 316) (DirLoop hero angle) (note (hero loop:)))
  (hero signal: $800) (DirLoop hero 90) (note (hero loop:))
  (hero signal: 0 view: 2 loop: 0) (DirLoop hero 0) (note (hero loop:)))

(case ownColours (cycle))

(case addingToPicture
  (hero view: 1)
  (bird signal: 0 x: 30 z: 0 priority: -1)
  (AddToPic (listOf bird))
  (AddToPic 1 2 0 280 100 -1 4)
  (Animate a 0)
  (noteMaps))

(only (sci11)
  (instance hall Rm (vanishingY 20))
  (case scaling
    (= (at library 2) hall)
    (hero scaleSignal: 1 scaleX: 256 scaleY: 200 loop: 0 cel: 0 x: 200)
    (rock scaleSignal: 3 signal: 0 loop: 0 cel: 0 maxScale: 300)
    (cycle)
    (each actor (hero rock) (noteActor actor) (note (actor scaleX:)))))

(instance herald Actor (x 100 y 150) (method (doit) (note 4) (AddToEnd a (NewNode bird bird))))
(instance killer Actor (x 120 y 150) (method (doit) (note 5) (DeleteKey a rock)))
(instance quitter Actor (x 140 y 150) (method (doit) (note 6) (DeleteKey a self)))
(instance caller Actor (x 160 y 150) (method (doit) (note 7) (Animate (listOf rock) 1)))

(case castChanges
  (room 1)
  (each actor (hero rock bird) (actor signal: 0 underBits: 0))
  (each cast ((listOf hero herald) (listOf killer rock hero) (listOf quitter hero) (listOf caller hero))
    (= a cast)
    (cycle)
    (note -1)))

(case stamping (= a (listOf hero rock)) (hero signal: $20) (rock signal: $4001) (cycle) (cycle) (noteMaps))

(case beneathWindows
  (= b (window 80 50 140 250 0 0 15 0 7))
  (rock signal: $44 x: 120)
  (cycle)
  (noteMaps))

(case uncovered (DisposeWindow b) (noteMaps))

(only (sci11)
  (case fastCast (= (at library 84) 1) (cycle) (= (at library 84) 0)))
