// The sizes are the output's width, where these parts start in it, their joint width, and each one's.
fn compute(at: u32) {
    let row = at / sizes[3];
    var column = at % sizes[3];
    let place = row * sizes[1] + sizes[2] + column;
    var part = 0u;
    while column >= sizes[4u + part] {
        column -= sizes[4u + part];
        part++;
    }
    let index = row * sizes[4u + part] + column;
    switch part {
        case 0u: { joined[place] = a[index]; }
        case 1u: { joined[place] = b[index]; }
        case 2u: { joined[place] = c[index]; }
        case 3u: { joined[place] = d[index]; }
        case 4u: { joined[place] = e[index]; }
        default: { joined[place] = f[index]; }
    }
}
