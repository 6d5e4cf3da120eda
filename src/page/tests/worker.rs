use super::*;

#[test]
fn a_heavy_scene_is_run_by_the_worker_and_a_stale_frame_is_not_shown() {
    let slots: Vec<String> = (0..5_000).map(|slot| format!("{slot}:{slot}")).collect();
    let mut state = State::new(&format!("#/heap?slots={}&erase=0&step=3&v=1", slots.join(",")));
    let mut sent = Value::Null;
    let mut ask = |state: &State| {
        let scene = state.document().unwrap().scene().clone();
        let request = wire::encode(&(wire::difference(&scene.to_value(), &sent), state.outlook));
        sent = scene.to_value();
        let frame: crate::engine::Result<Frame> = wire::decode(&crate::service::serve("frame", &request, &[])).unwrap();
        assert_eq!(frame, Stage::new(&scene, None).map(|stage| stage.frame(&scene, state.outlook)));
        (request.len(), Action::Framed(scene, state.outlook, frame.map(std::rc::Rc::new)))
    };
    assert!(state.frame().is_none() && state.document().unwrap().is_running());
    state.apply(ask(&state).1);
    state.apply(Action::Move(Move::Next));
    state.apply(Action::Move(Move::Next));
    let (bytes, stale) = ask(&state);
    assert!(bytes < 500, "a step does not send the input again");

    type_into(&mut state, "slots", 1, 1, "-1");
    state.apply(stale);
    assert_eq!((state.frame().unwrap().step, state.document().unwrap().scene().step), (3, 5));
    state.apply(ask(&state).1);
    assert!(problem(&state).contains("not a heap") && !state.document().unwrap().is_waiting);
}

#[test]
fn a_small_input_goes_to_the_worker_only_if_its_run_is_long() {
    let regions: Vec<String> = (0..400).map(|region| format!("r{region}")).collect();
    let edges: Vec<String> = regions.windows(2).map(|pair| format!("{}:{}", pair[1], pair[0])).collect();
    let mut state =
        State::new(&format!("#/regions?regions={}&edges={}&demands=r0:1&v=1", regions.join(","), edges.join(",")));
    assert!(!state.document().unwrap().is_waiting && state.frame().is_some());
    change(&mut state, Change::Edit(Edit::Tool("reverse", Value::Null)));
    assert!(state.document().unwrap().is_running() && problem(&state).is_empty());
    state.apply(Action::Undo);
    assert!(!state.document().unwrap().is_waiting);
}

#[test]
fn a_long_link_waits_for_the_worker_and_gives_way_to_an_edit() {
    let slots: Vec<String> = (0..20_000).map(|slot| format!("{slot}:{slot}")).collect();
    let long = link::write(&link::read(&format!("#/heap?slots={}&erase=0&v=1", slots.join(","))).unwrap());
    let answer = Action::Unpacked(crate::service::dispatch("unpack", &list![], long.as_bytes()).unwrap());
    let size = |state: &State| input(state).get("slots").items().len();
    let mut state = State::new("#/heap?slots=x:1&erase=0&v=1");
    state.apply(Action::Navigate(long.clone()));
    type_into(&mut state, "slots", 0, 1, "2");
    state.apply(answer.clone());
    assert_eq!((size(&state), state.unpacking()), (1, None));
    state.apply(Action::Navigate(long));
    assert_eq!(size(&state), 1);
    state.apply(answer);
    assert_eq!(size(&state), 20_000);
}
