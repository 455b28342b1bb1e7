(for old sci0 sci11)

(class Thing Obj (weight 1) (method (doit) (++ weight)))
(instance thing Thing (weight 5) (method (own) 77))

(case clones
  (= a (Clone Thing))
  (= b (Clone thing))
  (note (a doit:) (b doit:) (b own:) (Thing weight:) (thing weight:) (a -info-:) (b -info-:))
  (only (sci0) (note (eq? (a superClass:) Thing)))
  (only (sci11) (note (eq? (a -super-:) Thing)))
  (note ((Clone b) doit:) (IsObject a))
  (DisposeClone a)
  (DisposeClone thing)
  (note (IsObject a) (IsObject thing) (a weight:)))

(case kinds
  (each value (0 5 "text" thing Thing (NewList) @buffer) (note (IsObject value)))
  (each selector (#weight #doit #own #new #claimed) (note (RespondsTo thing selector)))
  (note (RespondsTo Thing #own) (RespondsTo 0 #doit)))

(procedure (noteList list &tmp node)
  (= node (FirstNode list))
  (while node (note (NodeValue node)) (= node (NextNode node)))
  (note -1)
  (= node (LastNode list))
  (while node (note (NodeValue node)) (= node (PrevNode node))))

(case lists
  (= a (NewList))
  (note (EmptyList a) (FirstNode a) (LastNode a) (FirstNode 0) (NodeValue 0))
  (AddToEnd a (NewNode 2 20))
  (AddToFront a (NewNode 1 10))
  (AddToEnd a (NewNode 4 40))
  (AddAfter a (FindKey a 20) (NewNode 3 30))
  (AddAfter a (FindKey a 40) (NewNode 5 thing))
  (AddToFront a (NewNode 0 5))
  (note (EmptyList a) (NodeValue (FindKey a thing)) (FindKey a 99))
  (noteList a))

(case deleting
  (= b (FindKey a 30))
  (note (DeleteKey a 30) (DeleteKey a 30) (DeleteKey a 5) (DeleteKey a thing))
  (note (NodeValue b) (NextNode b) (PrevNode b))
  (noteList a)
  (DisposeList a))

(only (sci11)
  (instance unsorted List (size 5))
  (instance sorted List ())
  (instance byLastDigit Obj () (method (doit value) (note value) (mod value 10)))
  (case sorting
    (unsorted elements: (listOf 13 29 41 7 95))
    (Sort unsorted sorted byLastDigit)
    (note (sorted size:))
    (noteList (sorted elements:))))

(script 3
  (variable visits 0)
  (instance guest Obj () (method (doit) (++ visits)))
  (instance host Obj ())
  (procedure (leave) (DisposeScript 3 42)))

(case scripts
  (say ((ScriptID 3) name:))
  (say ((ScriptID 3 1) name:))
  (note ((ScriptID 3 0) doit:) ((ScriptID 3) doit:) (eq? (ScriptID 0) Cases))
  (DisposeScript 3)
  (note ((ScriptID 3) doit:) (leave) ((ScriptID 3) doit:)))

(case resources
  (note (Load $80 1) (Load $81 2))
  (UnLoad $80 1)
  (FlushResources 5)
  (only (sci11)
    (Lock $80 1 1)
    (Lock $80 1 0)
    (note (ResCheck $80 1) (ResCheck $80 9) (ResCheck $87 0) (ResCheck $92 1 2 3 4 5))))

(case machine
  (each kind (0 1 2 3 4) (note (MemoryInfo kind)))
  (note (HaveMouse) (Joystick 12 0))
  (only (sci11) (note (Platform)) (each kind (0 4 5 6 7) (note (Platform kind)))))

(only (sci11)
  (case memory
    (= a (Memory 1 10))
    (= b (Memory 2 9))
    (Memory 6 a $4241)
    (Memory 6 (add a 2) $43)
    (say a)
    (note (Memory 5 a) (Memory 5 (add a 1)) (Memory 5 (add a 8)))
    (Memory 4 b a 4)
    (say b)
    (Memory 6 @buffer thing)
    (note (eq? (Memory 5 @buffer) thing) (eq? buffer thing))
    (Memory 3 a)
    (Memory 3 b))
  (case memorySegment
    (= a "kept")
    (note (eq? (MemorySegment 0 a 0) a) (eq? (MemorySegment 1 @other) @other))
    (say @other)
    (MemorySegment 0 "xyz" 2)
    (MemorySegment 1 @other)
    (say @other)))
