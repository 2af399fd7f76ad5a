// The colour of the air in each direction. The container shows it, and distant land fades into it.

uniform vec3 to_sun;
uniform vec3 zenith_colour, horizon_colour, below_colour;

vec3 air_colour(vec3 direction) {
    // A line of sight crosses much more air near the horizon, so the colour changes fastest there.
    float steepness = abs(direction.y);
    float clearness = 1.28 * steepness / (steepness + 0.28);
    vec3 colour = mix(horizon_colour, direction.y > 0.0 ? zenith_colour : below_colour, clearness);

    // Haze scatters light forward, into a wide, warm glow around the sun.
    float glow = 0.045 / (1.1 - dot(direction, to_sun));
    return mix(colour, vec3(1.0, 0.97, 0.9), glow);
}
