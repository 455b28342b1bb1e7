(for early late sci11)

(class Polygon Obj (type 2 size 4 points 0))
(instance table Polygon ())
(instance floor Polygon (type 3 size 6))
(instance empty Polygon (size 0))
(variable tablePoints 100 60 200 60 200 120 100 120 $7777 $7777)
(variable floorPoints 20 20 300 20 300 170 160 170 160 140 20 140)

(procedure (notePoints points &tmp n)
  (= n 0)
  (while (ne? (Memory 5 (add points n)) $7777) (note (Memory 5 (add points n))) (= n (add n 2)))
  (note -1)
  (Memory 3 points))

(procedure (walk x y toX toY) (notePoints (AvoidPath x y toX toY a 2 &rest)))

(case containing
  (table points: @tablePoints)
  (floor points: (Memory 1 24))
  (Memory 4 (floor points:) @floorPoints 24)
  (each polygon (table floor) (each x (99 100 150 310) (note (AvoidPath x 90 polygon)))))

(case detours
  (= a (listOf table empty floor))
  (walk 50 80 250 80)
  (walk 30 130 250 165 2)
  (walk 50 80 50 80)
  (notePoints (AvoidPath 50 80 250 80 0 0)))

(case nearPoints
  (walk 50 80 190 85)
  (walk 110 85 250 80)
  (walk 250 80 315 90))

(case types
  (each kind (0 1) (table type: kind) (walk 50 80 190 85))
  (table type: 2))

; Only the first two points of a key's walk count.
(case keys
  (= a (listOf table))
  (each toX (10050 -9950) (noteWords (AvoidPath 50 80 toX 80 a 1 0) 4))
  (noteWords (AvoidPath 150 30 150 9000 a 1 0) 4)
  (noteWords (AvoidPath 110 85 10110 85 a 1 0) 4))

(instance wings Polygon ())
(variable wingPoints 0 150 140 165 200 189 0 189)

(case entrance
  (wings points: @wingPoints)
  (= a (listOf wings))
  (walk 150 235 150 155))

(only (sci11)
  (case merging (notePoints (MergePoly @tablePoints (listOf wings) 1))))

(only (early)
  (variable chain 50 50 0 150 50 0 160 130 0 40 120 0)
  (procedure (cross x y toX toY extend)
    (noteWords @buffer (mul 3 (Intersections x y toX toY @chain 0 9 3 @buffer extend)))
    (note -1))
  (case intersections
    (cross 10 80 200 90 0)
    (cross 100 10 100 180 0)
    (cross 100 80 200 90 1)
    (cross 60 50 100 50 0)
    (= chain (or chain $2000))
    (cross 10 80 200 90 0)
    (each x (0 70 99 130 300) (each y (5 88 185) (cross x y 100 90 0) (cross x y 100 90 1)))))
