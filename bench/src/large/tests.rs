use super::{Plan, START};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;
use wayfarer_core::gfx::Canvas;
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Xarc;
use wayfarer_stark::format::asset::Model;
use wayfarer_stark::format::xrc::Resource;

/// It counts for the whole program, so this must stay its only test.
#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn heap() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

fn size(resource: &Resource) -> usize {
    1 + resource.children.iter().map(size).sum::<usize>()
}

#[test]
fn a_fifth_of_the_large_game_passes_check_and_keeps_memory_flat() {
    let plan = Plan::new(0.2);
    let built = plan.build().unwrap();
    assert_eq!(plan.places, 32);
    let resources = size(&built.tree("global/global.xarc").unwrap());
    assert!(resources >= 1000, "{resources}");
    let global = Xarc::parse(&built.files["global/global.xarc"]).unwrap();
    let mesh = global.members.iter().find(|it| it.name.ends_with(b".cir")).unwrap();
    let mesh = Model::read(&mesh.data).unwrap();
    assert_eq!(mesh.batches().iter().map(|it| it.triangles.len()).sum::<usize>(), 3000);

    let folder = tempfile::tempdir().unwrap();
    built.write_folder(folder.path()).unwrap();
    let open = || crate::render::open(folder.path()).unwrap();
    let report = open().check(&|_, _| {});
    assert_eq!(report.faults, [""; 0]);
    assert!(report.counts.contains(&("locations entered".into(), 32)), "{report:?}");

    let mut session = Session::new(open());
    session.run(START).unwrap();
    let visit = |place| {
        // Listing a frame decodes all that it shows.
        session.game().draw(&mut Canvas::new(), 1.0);
        session.run(&super::visit(place)).unwrap();
        heap()
    };
    let held: Vec<_> = (0..plan.places).map(visit).collect();
    assert_eq!(session.game().faults(), []);

    // The caches are full after a dozen places. Sixteen more may not leave one backdrop behind.
    assert!(held[31] < held[15] + 640 * 365 * 4, "{held:?}");
}
