//! Sections, characteristics and surfaces, against closed forms.

use super::game;
use barrier::{End, Kind, Plane, Solution, Verdict};
use nalgebra::{Vector2, Vector3};

/// For w = 1/2 and l = 0 the straight lifeline's barrier is the cone y₂² = y₁²/4 + x²/3.
fn cone() -> Solution {
    game("lifeline", &["capture_radius=0", "sections.pursuer=[2, 3]", "sections.window=[-3, 3, 0, 4]"]).solve().unwrap()
}

/// Positive on the evader's side.
fn off_cone([x, y1, y2]: [f64; 3]) -> f64 {
    (y1 * y1 / 4.0 + x * x / 3.0).sqrt() - y2
}

/// Its barrier is the two cones 0.8|x| + 0.6√(y² + z²) = 1, which touch the target.
pub fn interception_in_space() -> Solution {
    let changes = [
        "states.z={ rate = 'u3', range = [-2, 2] }",
        "pursuer.u.components=['u1', 'u2', 'u3']",
        "target.inside='x^2 + y^2 + z^2 <= l^2'",
        "sections.z=0.25",
    ];
    game("interception", &changes).solve().unwrap()
}

#[test]
fn a_section_has_the_hyperbola_with_its_normals_ends_and_area() {
    let solution = cone();
    let section = solution.section(Plane::Pursuer([0.0, 2.0])).unwrap();
    assert_eq!((section.axes, &section.origin[..]), ([2, 3], &[0.0, 2.0, 0.0, 0.0][..]));
    assert_eq!((section.window, solution.kind()), ([-3.0, 3.0, 0.0, 4.0], Some(Kind::Artificial)));
    let [curve] = &section.curves[..] else { panic!("{} curves", section.curves.len()) };
    assert_eq!((curve.kind, curve.ends, curve.family.as_str()), (Kind::Artificial, [End::Window; 2], ""));
    // The pursuer's zone is above, so it is on the left of a curve that runs to the right.
    assert!(curve.points.len() == curve.normals.len() && curve.points.is_sorted_by(|a, b| a[0] < b[0]));
    for (&[x, y], &normal) in curve.points.iter().zip(&curve.normals) {
        assert!(off_cone([x, 2.0, y]).abs() < 1e-9, "{x}, {y}");
        assert!(
            (Vector2::new(x / 3.0, -y).normalize() - Vector2::from(normal)).norm() < 1e-9,
            "{normal:?} at {x}, {y}"
        );
    }
    let root = 3f64.sqrt();
    assert!((section.area.unwrap() - (18.0 - root * root.asinh())).abs() < 1e-4, "{:?}", section.area);

    assert_eq!(solution.section(Plane::States(&[("pursuer_y", 2.0), ("pursuer_x", 0.0)])).unwrap(), section);
    assert_eq!(solution.sections(), [section, solution.section(Plane::Pursuer([0.0, 3.0])).unwrap()]);
}

#[test]
fn each_barrier_has_its_kind() {
    for (name, kind) in [("deadline", Kind::Envelope), ("lifeline-static", Kind::Static), ("chauffeur", Kind::Natural)]
    {
        let solution = game(name, &[]).solve().unwrap();
        let curves: Vec<_> = solution.sections().into_iter().flat_map(|section| section.curves).collect();
        assert!(solution.kind() == Some(kind) && !curves.is_empty(), "{name}");
        assert!(curves.iter().all(|curve| curve.kind == kind), "{name}");
    }
    let none = game("deadline", &["speed_ratio=0.5"]).solve().unwrap();
    assert_eq!((none.kind(), none.surface().unwrap(), none.characteristics().unwrap()), (None, None, vec![]));
}

#[test]
fn a_custom_game_is_cut_by_holding_any_state() {
    let solution = interception_in_space();
    for (name, value, axes) in [("x", 0.3, [1, 2]), ("y", -0.2, [0, 2]), ("z", 0.25, [0, 1])] {
        let section = solution.section(Plane::States(&[(name, value)])).unwrap();
        assert_eq!(section, solution.section(Plane::State(name, value)).unwrap());
        assert!(section.axes == axes && section.verdict == Verdict::Closed && !section.curves.is_empty(), "{name}");
        for curve in &section.curves {
            assert!(curve.kind == Kind::Natural && curve.family.starts_with("natural-"));
            // On the ridge x = 0 only the rest of the curve shows which cone it is of.
            let side = if name == "x" { value } else { curve.points.iter().map(|point| point[0]).sum() }.signum();
            for (point, &normal) in curve.points.iter().zip(&curve.normals) {
                let mut state = Vector3::from_column_slice(&section.origin);
                (state[axes[0]], state[axes[1]]) = (point[0], point[1]);
                let across = 0.6 * state.yz().normalize();
                let gradient = Vector3::new(0.8 * side, across.x, across.y);
                let expected = Vector2::from(axes.map(|axis| gradient[axis])).normalize();
                assert!((gradient.dot(&state) - 1.0).abs() < 1e-8, "{state:?}");
                assert!((expected - Vector2::from(normal)).norm() < 1e-7, "{normal:?} at {state:?}");
            }
        }
    }
    let flat = game("interception", &[]).solve().unwrap();
    assert_eq!(flat.section(Plane::States(&[])).unwrap(), flat.section(Plane::Whole).unwrap());
}

#[test]
fn a_scenario_with_an_oval_for_each_section_can_be_cut() {
    let ovals = game("lifeline", &["sections.pursuer=[2, 3]", "figure.oval=[[1, 0.5], [1, 1]]"]).solve().unwrap();
    let plane = Plane::Pursuer([0.5, 2.5]);
    let section = ovals.section(plane).unwrap();
    assert!(!section.curves.is_empty());
    assert_eq!(section, game("lifeline", &[]).solve().unwrap().section(plane).unwrap());
}

#[test]
fn characteristics_run_straight_along_the_cone() {
    let paths = cone().characteristics().unwrap();
    assert!(paths.len() > 3);
    for path in paths {
        let seed = &path.samples[0];
        assert_eq!((path.family.as_str(), seed.event, seed.tau), ("free", Some("seed"), 0.0));
        assert!(path.samples.is_sorted_by_key(|sample| sample.tau));
        for sample in &path.samples {
            let [px, py, ex, ey] = sample.state[..] else { panic!("{sample:?}") };
            let [pursuer, evader] = [0, 2].map(|at| Vector2::from_column_slice(&sample.costate[at..at + 2]));
            let run = Vector2::new(seed.state[2] - ex, seed.state[3] - ey);
            // H = w|λ_E| − |λ_P| = 0, and the evader runs along λ_E at the speed w.
            let errors = [pursuer.norm() - 1.0, evader.norm() - 2.0, (run - 0.25 * sample.tau * evader).norm()];
            let errors = errors.into_iter().chain([off_cone([ex - px, py, ey]), sample.hamiltonian]);
            assert!(errors.into_iter().all(|error| error.abs() < 1e-9) && sample.controls.is_empty(), "{sample:?}");
        }
    }
}

#[test]
fn a_custom_characteristic_has_its_optimal_controls() {
    let game = game("interception", &[]);
    assert_eq!(game.control_names(), ["u1", "u2", "d"]);
    let paths = game.solve().unwrap().characteristics().unwrap();
    assert_eq!(paths.len(), 4);
    for sample in paths.iter().flat_map(|path| &path.samples) {
        let normal = Vector2::from_column_slice(&sample.costate).normalize();
        let expected = Vector3::new(-normal.x, -normal.y, 1.25f64.copysign(normal.x));
        assert!((normal.abs() - Vector2::new(0.8, 0.6)).norm() < 1e-9, "{sample:?}");
        assert!((normal.dot(&Vector2::from_column_slice(&sample.state)) - 1.0).abs() < 1e-9, "{sample:?}");
        assert!((Vector3::from_column_slice(&sample.controls) - expected).norm() < 1e-9, "{sample:?}");
    }
}

#[test]
fn the_surface_lies_on_the_cone_and_faces_the_evader() {
    let mesh = cone().surface().unwrap().unwrap();
    assert!(mesh.axes == ["x", "y1", "y2"] && mesh.faces.len() > 100);
    assert!(mesh.vertices.iter().all(|&vertex| off_cone(vertex).abs() < 1e-9));
    for face in &mesh.faces {
        let [a, b, c] = face.map(|index| Vector3::from(mesh.vertices[index]));
        assert!((b - a).cross(&(c - a)).z < 0.0, "{face:?}");
    }
    assert_eq!(game("l-room", &[]).solve().unwrap().surface().unwrap(), None);
}
