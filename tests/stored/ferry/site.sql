BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE chat (
	table_id TEXT NOT NULL,
	number INTEGER NOT NULL,
	user_id INTEGER NOT NULL,
	seated BOOLEAN NOT NULL,
	text TEXT NOT NULL,
	said_at DOUBLE NOT NULL,
	CONSTRAINT pk_chat PRIMARY KEY (table_id, number),
	CONSTRAINT fk_chat_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE TABLE credentials (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	digest TEXT NOT NULL,
	user_id INTEGER NOT NULL,
	name TEXT,
	created_at DOUBLE NOT NULL,
	used_at DOUBLE NOT NULL,
	CONSTRAINT fk_credentials_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE,
	CONSTRAINT uq_credentials_digest UNIQUE (digest)
);
INSERT INTO "credentials" VALUES(1,'befa0604ed2f9d4dbfb3525aa7aa9f296c15b7e4e1b46fc4f7f0d29405ed54ee',1,NULL,1.79868134137798523905e+09,1.79868134137798523905e+09);
INSERT INTO "credentials" VALUES(2,'fa0c4a1ababbb868dde479e649cd31648236f9f7492bdce617377159f72bb5e5',2,NULL,1.79868134171175432208e+09,1.79868134171175432208e+09);
CREATE TABLE moves (
	table_id TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	text TEXT NOT NULL,
	made_at DOUBLE NOT NULL,
	CONSTRAINT pk_moves PRIMARY KEY (table_id, number),
	CONSTRAINT fk_moves_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "moves" VALUES('q4wqcVy40v1D3pI6',0,0,'Slate',1.79868134828648734094e+09);
INSERT INTO "moves" VALUES('q4wqcVy40v1D3pI6',1,1,'Coal',1.79868134840690064432e+09);
INSERT INTO "moves" VALUES('LzDnPmHJAlvFd3r4',0,0,'Slate',1.79868134878430247303e+09);
INSERT INTO "moves" VALUES('LzDnPmHJAlvFd3r4',1,1,'Coal',1.79868134888458180422e+09);
INSERT INTO "moves" VALUES('LzDnPmHJAlvFd3r4',2,0,'Coal',1.7986813489553227425e+09);
CREATE TABLE notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	user_id INTEGER NOT NULL,
	table_id TEXT NOT NULL,
	kind TEXT NOT NULL,
	by_id INTEGER,
	created_at DOUBLE NOT NULL,
	read BOOLEAN NOT NULL,
	CONSTRAINT fk_notices_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "notices" VALUES(1,1,'q4wqcVy40v1D3pI6','seat_taken',2,1.79868134804967403413e+09,0);
INSERT INTO "notices" VALUES(2,1,'q4wqcVy40v1D3pI6','game_over',NULL,1.79868134842808389661e+09,0);
INSERT INTO "notices" VALUES(3,2,'q4wqcVy40v1D3pI6','game_over',NULL,1.79868134842808389661e+09,0);
INSERT INTO "notices" VALUES(4,1,'LzDnPmHJAlvFd3r4','seat_taken',2,1.798681348641349554e+09,0);
CREATE TABLE rating_changes (
	table_id TEXT NOT NULL,
	seat INTEGER NOT NULL,
	user_id INTEGER NOT NULL,
	game TEXT NOT NULL,
	games INTEGER NOT NULL,
	old_mu DOUBLE NOT NULL,
	mu DOUBLE NOT NULL,
	CONSTRAINT pk_rating_changes PRIMARY KEY (table_id, seat),
	CONSTRAINT fk_rating_changes_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "rating_changes" VALUES('q4wqcVy40v1D3pI6',1,2,'ferry',1,0.0,8.15194598225916422506e+01);
INSERT INTO "rating_changes" VALUES('q4wqcVy40v1D3pI6',0,1,'ferry',1,0.0,-8.15194598225916422506e+01);
CREATE TABLE ratings (
	user_id INTEGER NOT NULL,
	game TEXT NOT NULL,
	mu DOUBLE NOT NULL,
	sigma DOUBLE NOT NULL,
	games INTEGER NOT NULL,
	CONSTRAINT pk_ratings PRIMARY KEY (user_id, game)
);
INSERT INTO "ratings" VALUES(1,'ferry',-8.15194598225916422506e+01,2.41253803495214015129e+02,1);
INSERT INTO "ratings" VALUES(2,'ferry',8.15194598225916422506e+01,2.41253803495214015129e+02,1);
CREATE TABLE seats (
	table_id TEXT NOT NULL,
	seat INTEGER NOT NULL,
	user_id INTEGER NOT NULL,
	CONSTRAINT pk_seats PRIMARY KEY (table_id, seat),
	CONSTRAINT fk_seats_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('q4wqcVy40v1D3pI6',0,1);
INSERT INTO "seats" VALUES('q4wqcVy40v1D3pI6',1,2);
INSERT INTO "seats" VALUES('LzDnPmHJAlvFd3r4',0,1);
INSERT INTO "seats" VALUES('LzDnPmHJAlvFd3r4',1,2);
CREATE TABLE tables (
	id TEXT NOT NULL,
	version INTEGER NOT NULL,
	setup TEXT NOT NULL,
	state TEXT NOT NULL,
	game TEXT NOT NULL,
	status TEXT NOT NULL,
	private BOOLEAN NOT NULL,
	owner_id INTEGER,
	created_at DOUBLE NOT NULL,
	wake_at DOUBLE,
	CONSTRAINT pk_tables PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('q4wqcVy40v1D3pI6',3,'{"game": "ferry", "rules_version": 1, "options": {"goal": 4}, "seed": "125671518030126284484022950209528687076", "scenario": null, "seat_names": ["Ann", "Bob"], "sides": [0, 1], "agreed_draws": false, "hides_things": true}','{"format_version":1,"id":"q4wqcVy40v1D3pI6","version":3,"status":"over","owner":1,"private":false,"rated":true,"created_at":1798681347.994643,"finished_at":1798681348.4042895,"seats":[[1,null],[2,null]],"sitters":[],"movers":[0,1],"clocks":null,"standing":{"round":2,"to_play":[],"departed":[],"points":["0","4"],"result":{"winners":[1],"scores":[0.0,4.0],"reason":"the ferry sails","tied":false,"stalled":false}},"progress":{"count":2,"start":"84dc16f77308d9538156d866b8137800","recent":[[0,"Slate"],[1,"Coal"]],"final":2,"latest":[0,1],"made":[1,1],"undos":0},"offer":null,"rematch":null,"problem":null,"facts":{}}','ferry','over',0,1,1.79868134799464297291e+09,NULL);
INSERT INTO "tables" VALUES('LzDnPmHJAlvFd3r4',4,'{"game": "ferry", "rules_version": 1, "options": {"goal": 20}, "seed": "304269285576287256394437260492908995908", "scenario": null, "seat_names": ["Ann", "Bob"], "sides": [0, 1], "agreed_draws": false, "hides_things": true}','{"format_version":1,"id":"LzDnPmHJAlvFd3r4","version":4,"status":"playing","owner":1,"private":false,"rated":false,"created_at":1798681348.5974143,"finished_at":null,"seats":[[1,null],[2,null]],"sitters":[],"movers":[0,1],"clocks":{"control":{"main":3600.0,"kind":"fischer","increment":10.0,"cap":null},"seats":[[[3609.933000087738,0.0,0],null,null,true,0.4],[[3600.0,0.0,0],1798681348.953,null,true,0.30000000000000004]]},"standing":{"round":3,"to_play":[1],"departed":[],"points":["4","0"],"result":null},"progress":{"count":3,"start":"a46631b64ef8f6c98d783040954a9cda","recent":[[0,"Slate"],[1,"Coal"],[0,"Coal"]],"final":3,"latest":[2,1],"made":[2,1],"undos":0},"offer":null,"rematch":null,"problem":null,"facts":{}}','ferry','playing',0,1,1.79868134859741425515e+09,1798684949.253);
CREATE TABLE this_site (
	id INTEGER NOT NULL,
	name TEXT NOT NULL,
	CONSTRAINT pk_this_site PRIMARY KEY (id)
);
INSERT INTO "this_site" VALUES(1,'d941e7bd');
CREATE TABLE uptime (
	id INTEGER NOT NULL,
	alive_at DOUBLE NOT NULL,
	lost DOUBLE NOT NULL,
	CONSTRAINT pk_uptime PRIMARY KEY (id)
);
INSERT INTO "uptime" VALUES(1,1.79868134887378311155e+09,0.0);
CREATE TABLE users (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name TEXT NOT NULL,
	folded_name TEXT NOT NULL,
	password TEXT,
	admin BOOLEAN NOT NULL,
	created_at DOUBLE NOT NULL,
	seen_at DOUBLE NOT NULL,
	unannounced BOOLEAN NOT NULL,
	CONSTRAINT uq_users_folded_name UNIQUE (folded_name)
);
INSERT INTO "users" VALUES(1,'north','north','$argon2id$v=19$m=19456,t=2,p=1$I+1523gYMxyKA3+tQB42Fw$vqwjPTcxYDW2jOtHA+yrkXetDTi5BjwSGzAohKtdcec',0,1.79868134137798523905e+09,1.79868134137798523905e+09,0);
INSERT INTO "users" VALUES(2,'south','south','$argon2id$v=19$m=19456,t=2,p=1$r3GrsdSz7J42GJf8wE+jGw$leG3QJzeBPSXuxIW+M5lVc2UbBP16bHXe/hu6Q70jHQ',0,1.79868134171175432208e+09,1.79868134171175432208e+09,0);
CREATE INDEX ix_ratings_game ON ratings (game);
CREATE INDEX ix_tables_created_at ON tables (created_at);
CREATE INDEX ix_tables_game_tables_created_at ON tables (game, created_at);
CREATE INDEX ix_tables_owner_id_tables_status ON tables (owner_id, status);
CREATE INDEX ix_tables_status_tables_created_at ON tables (status, created_at);
CREATE INDEX ix_tables_wake_at ON tables (wake_at);
CREATE INDEX ix_users_unannounced ON users (unannounced);
CREATE INDEX ix_chat_user_id ON chat (user_id);
CREATE INDEX ix_credentials_user_id ON credentials (user_id);
CREATE INDEX ix_notices_table_id ON notices (table_id);
CREATE INDEX ix_notices_user_id ON notices (user_id);
CREATE INDEX ix_rating_changes_user_id ON rating_changes (user_id);
CREATE INDEX ix_seats_user_id ON seats (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',2);
INSERT INTO "sqlite_sequence" VALUES('credentials',2);
INSERT INTO "sqlite_sequence" VALUES('notices',4);
COMMIT;
