//! What each client sends in a game. Several give up at the first `?`, and some skip any command
//! that is not listed.

use crate::common::Client;

fn converse(flags: &str, script: &str) {
    let mut client = Client::start(&format!("--playouts 100 {flags}"));
    let listed = client.ask("list_commands");
    for command in script.split(';').map(str::trim) {
        let name = command.split(' ').next().unwrap();
        assert!(listed.lines().any(|line| line == name), "{name} is not listed");
        client.ask(command);
    }
}

#[test]
fn gogui() {
    converse(
        "",
        "name; protocol_version; version; gogui-interrupt; gogui-analyze_commands; boardsize 9; \
         clear_board; komi 6.5; time_settings 300 0 0; gogui-setup B D4 W E5; gogui-setup_player W; \
         time_left w 299 0; genmove w; gg-undo 1; gogui-play_sequence W C3 B G7; cputime; \
         reg_genmove WHITE; final_status_list dead; final_score; quit",
    );
}

#[test]
fn kgs() {
    converse(
        "",
        "boardsize 9; kgs-time_settings byoyomi 60 30 5; clear_board; komi 0.5; kgs-rules chinese 1; \
         place_free_handicap 3; play w E5; time_left b 30 5; genmove b; play w pass; \
         final_status_list dead; kgs-genmove_cleanup b; kgs-game_over",
    );
}

#[test]
fn ogs() {
    converse(
        "",
        "boardsize 9\r; clear_board\r; komi 7\r; play black d4\r; play black f6\r; \
         kata-list_time_settings; kata-time_settings fischer-capped 120 30 300 -1\r; \
         time_left black 120 0\r; time_left white 119 0\r; genmove white\r",
    );
}

#[test]
fn cgos() {
    converse(
        "--rules tromp-taylor",
        "boardsize 9; komi 7.0; time_settings 300 0 0; clear_board; play b E5; time_left w 298 0; \
         genmove w; quit",
    );
}

#[test]
fn quarry_and_qgo() {
    converse(
        "--mode gtp --quiet --level 10",
        "protocol_version; boardsize 9; clear_board; komi 5.50; fixed_handicap 2; clear_board; \
         set_free_handicap C3 G7; genmove white; undo 0; final_status_list dead",
    );
}

#[test]
fn kigo() {
    converse(
        "--mode gtp",
        "name; version; clear_board; boardsize 9; fixed_handicap 2; komi 0.5; level 3; genmove white; \
         list_stones black; captures white; top_moves_black; undo; estimate_score; \
         final_status_list black_territory; query_boardsize; get_komi; get_handicap; move_history",
    );
}

#[test]
fn gnugo_el() {
    converse(
        "--mode gtp --quiet --boardsize 9 --komi 6.5 --handicap 2 --color white --chinese-rules",
        "get_komi; get_handicap; query_boardsize; version; fixed_handicap 2; showboard; \
         reg_genmove white; play white E5; estimate_score; worm_stones black; \
         final_status_list dead 42; dragon_data; dragon_stones E5; final_score 42",
    );
}
