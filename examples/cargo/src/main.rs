use groundplan_runtime::pack::Pack;

static PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/groundplan.pack"));

mod keys {
    use groundplan_runtime::pack::TypeKey;
    include!(concat!(env!("OUT_DIR"), "/groundplan_keys.rs"));
}

fn main() {
    let pack = Pack::open(PACK).expect("the build baked it");
    let bakery = pack.by_key(keys::building::BAKERY).expect("its key was baked with it");
    let cost = bakery.properties().get("cost").and_then(|cost| cost.as_i64());
    println!("a bakery costs {}", cost.unwrap_or(0));
}
