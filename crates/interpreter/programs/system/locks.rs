use std::sync::{Arc, Mutex, RwLock};

static LOG: Mutex<Vec<&str>> = Mutex::new(Vec::new());

fn main() {
    let shared = Arc::new(Mutex::new(1));
    {
        let mut guard = shared.lock().unwrap();
        *guard += 1;
        let error = shared.try_lock().unwrap_err();
        println!("{guard} {guard:?} {shared:?} {error} {error:?}");
    }
    println!("{shared:?} {} {:?}", shared.is_poisoned(), Mutex::<u8>::default());
    let mut mutex = Mutex::from(String::from("a"));
    mutex.get_mut().unwrap().push('b');
    println!("{:?}", mutex.into_inner());
    LOG.lock().unwrap().push("first");
    LOG.try_lock().unwrap().push("second");
    println!("{:?}", LOG.lock().unwrap());

    let mut lock = RwLock::new(5);
    {
        let (one, other) = (lock.read().unwrap(), lock.try_read().unwrap());
        println!("{one} {other:?} {lock:?} {:?}", lock.try_write());
    }
    {
        let mut writer = lock.write().unwrap();
        *writer += 1;
        println!("{writer} {lock:?} {:?}", lock.try_read());
    }
    *lock.try_write().unwrap() += 1;
    *lock.get_mut().unwrap() += 1;
    println!("{:?} {:?}", lock.into_inner(), RwLock::<u8>::default());
}
