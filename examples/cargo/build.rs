fn main() {
    groundplan_build::build_script::bake("../../assets_src");
}
