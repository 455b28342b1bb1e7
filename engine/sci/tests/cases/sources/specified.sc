; What ScummVM 2.7.0 cannot show, mostly because it stops with an error. The results in
; specified.txt are written by hand.
(for sci11)

(case debuggingAids
  (each call (InspectObj ShowSends ShowObjs ShowFree StackUsage Profiler ShiftScreen ListOps Record PlayBack)
    (note (do (asm (ldi 5)) (call 0)))))

(case otherMachines (note (ATan 0 0 30 -10) (DeviceInfo 5) (DeviceInfo 6 "name") (Graph 15 0 0 10 10)))

; Slips of scripts, which play goes past.
(case slipsInArithmetic (note (div 7 0) (mod 7 0) (mul "text" 2) (Abs Cases) (SinDiv 0 5)))

(case slipsInSends (note (0 doit:) (Cases claimed:) (ScriptID 77) (asm (push0) (calle 77 0 0))))

(case slipsInLists
  (= a (listOf 2))
  (AddAfter a 0 (NewNode 1))
  (note (NodeValue (FirstNode a)) (EmptyList 0) (NextNode 0) (FindKey 5 5)))

(case exactSines (note (SinMult 30 100) (CosMult 60 100)))

(class Polygon Obj (type 3 size 8 points 0))
(instance floor Polygon ())
(instance broken Polygon (type 2 size 4))
(variable floorPoints 20 100 60 100 60 150 140 150 140 100 260 100 260 180 20 180)

; ScummVM lets a walker two pixels off the floor go straight through its walls.
(case offTheFloor
  (floor points: @floorPoints)
  (= a (listOf 7 broken floor))
  (noteWords (AvoidPath 200 98 40 110 a 3) 12))

; ScummVM bends a key's direction towards the point of the floor nearest to the target.
(case keyOnTheFloor (noteWords (AvoidPath 200 120 10200 10120 a 3 0) 6) (note (AvoidPath 1 2)))
