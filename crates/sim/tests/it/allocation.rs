//! A step allocates nothing, so a rig's physics thread never waits on the allocator.
#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use crate::rig::*;
use skidpad_vehicle::{Controls, Outside};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_ride_over_a_rock_and_into_a_rollover_allocates_nothing() {
    // A thrown rider would be a loose body, and those do allocate.
    let sets = &["rider.grip=1e6"];
    let mut rig = Setup { sets, world: "[[rock]]\nat = [5, 0.46]\nheight = 0.1", speed: 11.0, ..QUAD }.start();
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    rig.hold(1.0, neutral());
    rig.hold(4.0, Controls { steer: 0.6, ..neutral() });
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(rig.motion().tilt > 1.0);
}

#[test]
fn shifts_and_assists_allocate_nothing() {
    let mut rig = Setup { vehicle: "sedan", world: "surface = 'snow'", speed: 12.0, ..QUAD }.start();
    let before = ALLOCATIONS.get();
    rig.hold(2.0, Controls { throttle: 1.0, steer: 0.2, ..Controls::default() });
    rig.hold(1.0, braked());
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(rig.sim.assisting(skidpad_sim::AgentId(0)).abs);
}

#[test]
fn a_car_of_any_model_allocates_nothing() {
    for model in ["model=7dof", "model=9dof", "model=14dof"] {
        let world = "[[box]]\nat = [60, 0]\nsize = [1, 200, 3]";
        let mut rig = Setup { vehicle: "sedan", sets: &[model], world, speed: 20.0, ..QUAD }.start();
        let before = ALLOCATIONS.get();
        rig.hold(2.0, Controls { throttle: 1.0, steer: 0.05, ..Controls::default() });
        rig.hold(2.0, braked());
        assert_eq!(ALLOCATIONS.get(), before);
    }
}

/// Only the simulation's writing of ruts does.
#[test]
fn a_vehicles_own_step_on_soil_allocates_nothing() {
    let mut rig = Setup { world: "surface = 'dry-sand'", speed: 5.0, ..QUAD }.start();
    rig.hold(0.5, neutral());
    let (ruts, world, gravity) = (rig.sim.ruts().clone(), rig.sim.world().clone(), rig.sim.gravity());
    let vehicle = rig.sim.vehicle_mut(skidpad_sim::AgentId(0));
    let outside = Outside { ruts: &ruts, ..Outside::bare(&world, gravity) };
    let before = ALLOCATIONS.get();
    for _ in 0..500 {
        vehicle.prepare_step(outside).unwrap();
        vehicle.commit_step();
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
