//! The JSON Schema of a scenario.

pub fn schema() -> String {
    include_str!("../../../scenario.schema.json").to_owned()
}

#[test]
fn the_schema_has_the_keys_that_are_read() {
    use super::{KEYS, SOLVER_KEYS, boundary, custom, figure, preferans, sections, stones};
    let schema: serde_json::Value = serde_json::from_str(&self::schema()).unwrap();
    for (table, keys) in [
        ("planar", KEYS),
        ("planar/properties/boundary", boundary::KEYS),
        ("planar/properties/sections", sections::KEYS),
        ("custom", custom::KEYS),
        ("state", custom::STATE_KEYS),
        ("control", custom::CONTROL_KEYS),
        ("stones", stones::KEYS),
        ("stones/properties/tree", stones::TREE_KEYS),
        ("preferans", preferans::KEYS),
        ("solver", SOLVER_KEYS),
        ("figure", figure::KEYS),
    ] {
        let properties = schema.pointer(&format!("/definitions/{table}/properties")).unwrap();
        assert_eq!(properties.as_object().unwrap().keys().collect::<Vec<_>>(), keys, "{table}");
    }
}
