//! The host of the Rust API. It has every lab and every module linked in, so it never waits.

use faultline_core::host::{ReadyHost, Runner};
use faultline_regions::{CHECKER, INTERPRETER};
use faultline_scene::labs::host_with_all_labs;
use faultline_service::api::files::UNPACKER;
use std::rc::Rc;

pub fn host() -> ReadyHost {
    let mut host = host_with_all_labs();
    host.modules
        .push((CHECKER, Rc::new(|request| Ok(faultline_rust::check::compile(&String::from_utf8_lossy(request))))));
    host.modules.push((INTERPRETER, Rc::new(|request| Ok(faultline_regions::interpret(request)))));
    host.modules.push((UNPACKER, Rc::new(|file| Ok(faultline_unpack::answer(file)))));
    host
}

pub fn runner() -> Runner {
    Runner::new(Rc::new(host()))
}
